package dev.opflow.ship;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.opflow.api.table.Table;
import dev.opflow.testkit.OperatorContract;
import dev.opflow.testkit.Tables;
import dev.opflow.testkit.Trial;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class GateTest implements OperatorContract {
  /** Three of the four test rows are right, and the training row is wrong. */
  private static final Table SCORED =
      Tables.of(
          "y:label, prediction, part:part",
          "a,b,train",
          "a,a,test",
          "b,b,test",
          "c,c,test",
          "a,c,test");

  @Override
  public List<Trial> examples(Path folder) {
    return List.of(gate("{atLeast: 0.5}"));
  }

  @Test
  void aScoreOnTheThresholdPasses() {
    assertThat(gate("{atLeast: 0.75}").run().report().get("score").asDouble()).isEqualTo(0.75);
  }

  @Test
  void aMissSaysTheScoreTheRowsAndTheThreshold() {
    assertThatThrownBy(() -> gate("{atLeast: 0.8}").run())
        .hasMessage(
            "The gate fails: accuracy is 0.75 on the 4 test rows, and must be at least 0.8.");
  }

  @Test
  void anErrorMustStayBelowItsThreshold() {
    Trial gate = Trial.of(new Gate()).input(Tables.of("y:label, prediction", "1,4", "2,-1"));

    assertThat(gate.settings("{atMost: 3}").run().report().get("metric").asString())
        .isEqualTo("rmse");
    assertThatThrownBy(() -> gate.settings("{atMost: 2.9}").run())
        .hasMessageContaining("rmse is 3 on the 2 rows");
  }

  @Test
  void anUndefinedScoreNeverPasses() {
    assertThatThrownBy(() -> gate("{metric: 'f1', atLeast: 0}").run())
        .hasMessageContaining("f1 is not defined");
    assertThatThrownBy(() -> gate("{part: 'validation', atLeast: 0}").run())
        .hasMessageContaining("0 validation rows");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      value = {
        "{} | state the lowest",
        "{metric: 'logLoss', atLeast: 0.3} | state the highest",
        "{atLeast: 90} | write 0.9",
        "{atLeast: 0.9, atMost: 0.8} | above the highest",
        "{metric: 'rmse', atMost: 1} | predicts classes"
      })
  void planningRefusesBoundsThatMakeNoSense(String settings, String message) {
    assertThat(gate(settings).plan().problems().getFirst()).hasMessageContaining(message);
  }

  private static Trial gate(String settings) {
    return Trial.of(new Gate()).input(SCORED).settings(settings);
  }
}
