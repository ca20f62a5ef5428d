package dev.opflow.neural;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.opflow.api.ProblemException;
import dev.opflow.api.model.Model;
import dev.opflow.api.table.Table;
import dev.opflow.testkit.Tables;
import dev.opflow.testkit.Trial;
import java.util.Arrays;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class MlpRegressorTest {
  private static final Trial AUTO = Trial.of(new MlpRegressor());
  private static final Trial LINEAR =
      AUTO.settings("{preset: 'textbook', hidden: [], solver: 'lbfgs', l2: 0, tolerance: 1e-6}");

  @Test
  void learnsACurvedSurfaceInTheLabelsUnits() {
    Table scored =
        AUTO.settings("{hidden: [32, 32]}")
            .input(Samples.numbers(400))
            .run()
            .model()
            .score(Samples.numbers(50));
    assertThat(Tables.numbers(scored, "prediction"))
        .containsExactly(Tables.numbers(scored, "y"), within(15.0));
  }

  @Test
  void aLogarithmicTargetIsUndone() {
    Table table = Tables.of("x, y:label", "0,1", "1,10", "2,100", "3,1000");
    assertThat(predictions(LINEAR.settings("{targetTransform: 'log'}"), table))
        .containsExactly(new double[] {1, 10, 100, 1000}, within(0.05));
  }

  @Test
  void aLogarithmRefusesZero() {
    assertThatThrownBy(
            () ->
                predictions(
                    LINEAR.settings("{targetTransform: 'log'}"),
                    Tables.of("x, y:label", "0,0", "1,10")))
        .hasMessageContaining("\"y\" has the value 0");
  }

  /** The deviation is 4, so Huber's limit is 2, where four pulls of 0.5 balance the outlier's. */
  @ParameterizedTest
  @CsvSource({"squared, 2", "absolute, 0", "huber, 0.5"})
  void eachLossFindsItsOwnCentre(String loss, double centre) {
    Table table = Tables.of("x, y:label", "1,0", "1,0", "1,0", "1,0", "1,10");
    assertThat(predictions(LINEAR.setting("loss", loss).setting("huberDelta", 0.5), table)[0])
        .isCloseTo(centre, within(0.01));
  }

  /** On standardised columns the slope is n / (n + l2), or 1 − l1 / n. */
  @ParameterizedTest
  @ValueSource(strings = {"{l2: 2}", "{l1: 1}"})
  void penaltiesAreScaledAsInScikitLearn(String penalty) {
    assertThat(predictions(LINEAR.settings(penalty), Tables.of("x, y:label", "-1,-1", "1,1")))
        .containsExactly(new double[] {-0.5, 0.5}, within(1e-3));
  }

  @ParameterizedTest
  @ValueSource(strings = {"sgd", "adam", "adamw"})
  void divergenceNamesTheLearningRate(String solver) {
    Trial trial =
        AUTO.settings("{preset: 'textbook', learningRate: 1e6, maxIterations: 20}")
            .setting("solver", solver);
    assertThatThrownBy(() -> predictions(trial, Samples.numbers(50)))
        .isInstanceOf(ProblemException.class)
        .hasMessageContaining("learning rate of 1000000");
  }

  @ParameterizedTest
  @ValueSource(strings = {"adam", "lbfgs"})
  void aToleranceOfZeroRunsEveryIteration(String solver) {
    Trial trial =
        LINEAR
            .settings("{maxIterations: 150, learningRate: 0.1}")
            .setting("solver", solver)
            .input(Samples.numbers(20));
    assertThat(trial.setting("tolerance", 0).run().report().path("iterations").asInt())
        .isEqualTo(150);
    assertThat(trial.setting("tolerance", 1e-3).run().report().path("ending").asString())
        .isEqualTo("converged");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"x, y:label\n1,7", "x, y:label\n1,7\n2,7\n,7", "x:number, y:label\n,7\n,7"})
  void aConstantLabelIsPredictedExactly(String lines) {
    assertThat(predictions(AUTO.settings("{hidden: [4]}"), Tables.of(lines))).containsOnly(7);
  }

  @Test
  void wildAndMissingInputsGiveFinitePredictions() {
    Model model =
        AUTO.settings("{hidden: [8], maxIterations: 5}").input(Samples.numbers(50)).run().model();
    double[] predictions =
        Tables.numbers(model.score(Tables.of("a, b", "1e300,-1e300", ",0.5")), "prediction");
    assertThat(Arrays.stream(predictions)).allMatch(Double::isFinite);
  }

  private static double[] predictions(Trial trial, Table table) {
    return Tables.numbers(trial.input(table).run().table(), "prediction");
  }
}
