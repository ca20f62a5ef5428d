package dev.opflow.data.keys;

import static org.assertj.core.api.Assertions.assertThat;

import dev.opflow.api.Workers;
import dev.opflow.api.table.Batch;
import dev.opflow.api.table.Column;
import dev.opflow.api.table.ColumnType;
import dev.opflow.api.table.Schema;
import dev.opflow.api.table.Table;
import dev.opflow.api.table.Texts;
import dev.opflow.data.RandomTables;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class GatherTest {
  @Property(tries = 40, seed = "1")
  void gathersWhatTakingFromTheWholeTableGives(@ForAll long seed) {
    Table table = RandomTables.of(seed, 1500);
    int[] rows = new SplittableRandom(seed).ints(700, -1, (int) table.rowCount()).toArray();
    assertThat(gathered(table, rows)).isEqualTo(taken(table, rows));
    int[] rising = IntStream.of(rows).filter(row -> row >= 0).distinct().sorted().toArray();
    assertThat(gathered(table, rising)).isEqualTo(taken(table, rising));
  }

  @Test
  void manyDifferentTextsLeaveNoBatchWithALargerDictionaryThanItself() {
    int count = 2 * Table.BATCH_ROWS + 5;
    Batch all =
        Batch.of(
            count,
            Map.of(
                "t",
                Texts.of(
                    IntStream.range(0, count).mapToObj(row -> "t" + row).toArray(String[]::new))));
    int[] rows = IntStream.range(0, count).map(row -> count - 2 - row).toArray();
    for (List<Batch> batches :
        List.of(List.of(all), List.of(all.slice(0, 9), all.slice(9, count)))) {
      Table table = Table.of(Schema.of(Column.of("t", ColumnType.TEXT)), batches, Workers.SERIAL);
      assertThat(gathered(table, rows)).isEqualTo(taken(table, rows));
      assertThat(Gather.rows(table, rows, Workers.SERIAL))
          .allSatisfy(
              batch ->
                  assertThat(((Texts) batch.values("t")).dictionary().length)
                      .isLessThanOrEqualTo(batch.rowCount()));
    }
  }

  private static List<List<String>> gathered(Table table, int[] rows) {
    return RandomTables.rows(
        Table.of(table.schema(), Gather.rows(table, rows, Workers.SERIAL), Workers.SERIAL));
  }

  private static List<List<String>> taken(Table table, int[] rows) {
    return RandomTables.rows(
        Table.of(table.schema(), List.of(table.whole().take(rows)), Workers.SERIAL));
  }
}
