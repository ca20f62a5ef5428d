package dev.opflow.data.keys;

import static org.assertj.core.api.Assertions.assertThat;

import dev.opflow.api.Workers;
import dev.opflow.api.table.Longs;
import dev.opflow.api.table.Ordering;
import dev.opflow.api.table.Table;
import dev.opflow.data.RandomTables;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class GroupsTest {
  @Property(tries = 60, seed = "1")
  void numbersGroupsAsAMapWould(@ForAll long seed) {
    Table table = RandomTables.of(seed, 4000);
    List<String> columns = RandomTables.someColumns(seed);
    Map<List<String>, Integer> ids = new HashMap<>();
    int[] expected =
        RandomTables.rows(table, columns).stream()
            .mapToInt(row -> ids.computeIfAbsent(row, _ -> ids.size()))
            .toArray();
    Groups groups =
        Groups.of(table, columns.stream().map(table.schema()::column).toList(), Workers.SERIAL);
    assertThat(groups.ids()).isEqualTo(expected);
    assertThat(groups.count()).isEqualTo(ids.size());
  }

  @Test
  void theOutermostIntegersAreValuesLikeAnyOther() {
    Longs cells =
        Longs.of(Long.MAX_VALUE, Longs.MISSING, Long.MIN_VALUE + 1, Long.MAX_VALUE, Longs.MISSING);
    assertThat(Groups.one(5).splitBy(cells).ids()).containsExactly(0, 1, 2, 0, 1);
    assertThat(Groups.one(2).splitBy(cells.slice(1, 3)).ids()).containsExactly(0, 1);
    assertThat(Ordering.of(5, List.of(SortKeys.of(cells, false, Workers.SERIAL)), Workers.SERIAL))
        .containsExactly(2, 0, 3, 1, 4);
    assertThat(Ordering.of(5, List.of(SortKeys.of(cells, true, Workers.SERIAL)), Workers.SERIAL))
        .containsExactly(0, 3, 2, 1, 4);
  }
}
