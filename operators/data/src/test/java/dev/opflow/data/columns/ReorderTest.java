package dev.opflow.data.columns;

import static org.assertj.core.api.Assertions.assertThat;

import dev.opflow.testkit.OperatorContract;
import dev.opflow.testkit.Tables;
import dev.opflow.testkit.Trial;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;

class ReorderTest implements OperatorContract {
  private static Trial reorder(String settings) {
    return Trial.of(new Reorder()).settings(settings).input(Tables.of("a,b,c", "1,2,3"));
  }

  @Override
  public List<Trial> examples(Path folder) {
    return List.of(reorder("{columns: 'c'}"));
  }

  @Test
  void movesColumnsToEitherEnd() {
    assertThat(Tables.lines(reorder("{columns: ['c', 'b']}").run().table()))
        .containsExactly("c,b,a", "3,2,1");
    assertThat(Tables.lines(reorder("{columns: 'a', to: 'end'}").run().table()))
        .containsExactly("b,c,a", "2,3,1");
  }
}
