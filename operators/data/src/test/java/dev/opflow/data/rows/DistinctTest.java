package dev.opflow.data.rows;

import static org.assertj.core.api.Assertions.assertThat;

import dev.opflow.api.table.Table;
import dev.opflow.data.RandomTables;
import dev.opflow.testkit.OperatorContract;
import dev.opflow.testkit.Tables;
import dev.opflow.testkit.Trial;
import java.nio.file.Path;
import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class DistinctTest implements OperatorContract {
  private static final Table ROWS =
      Tables.of("id,a,part:part", "1,x,train", "2,,train", "3,x,train", "4,x,test", "5,,train");

  private static Trial distinct(String settings) {
    return Trial.of(new Distinct()).settings(settings).input(ROWS);
  }

  @Override
  public List<Trial> examples(Path folder) {
    return List.of(distinct("{}"), distinct("{columns: 'a', keep: 'last'}"));
  }

  @Test
  void keepsTheChosenRowOfEachSetWithinItsPart() {
    assertThat(Tables.numbers(distinct("{columns: 'a'}").run().table(), "id"))
        .containsExactly(1, 2, 4);
    assertThat(Tables.numbers(distinct("{columns: 'a', keep: 'last'}").run().table(), "id"))
        .containsExactly(3, 4, 5);
    assertThat(Tables.numbers(distinct("{columns: 'a', keep: 'none'}").run().table(), "id"))
        .containsExactly(4);
  }

  @Property(tries = 30, seed = "1")
  void agreesWithJavasDistinct(@ForAll long seed) {
    Table random = RandomTables.of(seed, 1500);
    Table table = random.withSchema(random.schema().where(column -> !column.name().equals("id")));
    assertThat(RandomTables.rows(Trial.of(new Distinct()).input(table).run().table()))
        .isEqualTo(RandomTables.rows(table).stream().distinct().toList());
  }
}
