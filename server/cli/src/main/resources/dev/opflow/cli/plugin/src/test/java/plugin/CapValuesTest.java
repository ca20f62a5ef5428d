package plugin;

import static org.assertj.core.api.Assertions.assertThat;

import dev.opflow.testkit.OperatorContract;
import dev.opflow.testkit.Tables;
import dev.opflow.testkit.Trial;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Tries every promise of the operator contract on each example. */
class CapValuesTest implements OperatorContract {
  private final Trial trial =
      Trial.of(new CapValues())
          .settings("{column: 'x', quantile: 0.75}")
          .input(Tables.of("x", "1", "2", "3", "4", "50"));

  @Override
  public List<Trial> examples(Path folder) {
    return List.of(trial);
  }

  /** With "zh", a text that messages.zh.json lacks fails the test. Without, it shows in English. */
  @Override
  public List<String> languages() {
    return List.of();
  }

  @Test
  void largeValuesAreLoweredToTheQuantile() {
    assertThat(Tables.numbers(trial.run().table(), "x")).containsExactly(1, 2, 3, 4, 4);
  }
}
