package dev.opflow.data.combine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.opflow.api.table.Table;
import dev.opflow.data.RandomTables;
import dev.opflow.testkit.OperatorContract;
import dev.opflow.testkit.Outcome;
import dev.opflow.testkit.Tables;
import dev.opflow.testkit.Trial;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class PivotTest implements OperatorContract {
  private static final Table SALES =
      Tables.of("city,month,n", "Rome,10,1", "Oslo,9,2", "Rome,10,4", "Rome,,8");

  private static Trial pivot(String settings, Table table) {
    return Trial.of(new Pivot()).settings(settings).input(table);
  }

  @Override
  public List<Trial> examples(Path folder) {
    return List.of(
        pivot("{groupBy: 'city', column: 'month', values: 'n', prefix: 'm'}", SALES),
        pivot("{column: 'city'}", SALES));
  }

  @Test
  void losesNoValueAndSaysWhenItCombinesThem() {
    Outcome outcome = pivot("{groupBy: 'city', column: 'month', values: 'n'}", SALES).run();
    assertThat(Tables.lines(outcome.table()))
        .containsExactly("city,9,10,(missing)", "Oslo,2,,", "Rome,,5,8");
    assertThat(outcome.notices()).singleElement().asString().contains("show their sum");
  }

  @Test
  void countsTheRowsOfEachPartAlone() {
    Table split = Tables.of("k,part:part", "a,test", "a,train", "b,train", "a,train");
    assertThat(Tables.lines(pivot("{column: 'k'}", split).run().table()))
        .containsExactly("part,a,b", "train,2,1", "test,1,0");
  }

  @Test
  void refusesToMakeTooManyColumns() {
    Table ids =
        Tables.of(
            "id",
            IntStream.range(0, 5001).mapToObj(Integer::toString).collect(Collectors.joining("\n")));
    assertThatThrownBy(pivot("{column: 'id'}", ids)::run)
        .hasMessageContaining("at most 5,000 columns");
  }

  @Property(tries = 20, seed = "1")
  void undoesAnUnpivot(@ForAll long seed) {
    Table table = RandomTables.of(seed, 300);
    Table stacked =
        Trial.of(new Unpivot()).settings("{columns: ['n', 'x']}").input(table).run().table();
    Table wide =
        pivot("{groupBy: ['id', 'word'], column: 'name', values: 'value'}", stacked).run().table();
    List<String> columns = table.rowCount() == 0 ? List.of("id") : List.of("id", "word", "n", "x");
    assertThat(RandomTables.rows(wide, columns)).isEqualTo(RandomTables.rows(table, columns));
  }
}
