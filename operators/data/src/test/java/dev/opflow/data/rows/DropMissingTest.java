package dev.opflow.data.rows;

import static org.assertj.core.api.Assertions.assertThat;

import dev.opflow.api.table.Table;
import dev.opflow.api.view.Grid;
import dev.opflow.testkit.OperatorContract;
import dev.opflow.testkit.Outcome;
import dev.opflow.testkit.Tables;
import dev.opflow.testkit.Trial;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;

class DropMissingTest implements OperatorContract {
  private static final Table ROWS =
      Tables.of("id,a,b,note:ignored,mark:text:sampling", "1,x,1,,", "2,,2,,", "3,,,n,");

  private static Trial drop(String settings) {
    return Trial.of(new DropMissing()).settings(settings).input(ROWS);
  }

  @Override
  public List<Trial> examples(Path folder) {
    return List.of(drop("{}"));
  }

  @Test
  void gapsInIgnoredColumnsAndMarksCostNoRow() {
    Outcome outcome = drop("{}").run();
    assertThat(Tables.numbers(outcome.table(), "id")).containsExactly(1);
    assertThat(outcome.views(Grid.class).getFirst().rows())
        .containsExactly(List.of("a", "2"), List.of("b", "1"));
  }

  @Test
  void canAskThatAllChosenCellsAreMissing() {
    assertThat(Tables.numbers(drop("{columns: ['a', 'b'], when: 'all'}").run().table(), "id"))
        .containsExactly(1, 2);
  }
}
