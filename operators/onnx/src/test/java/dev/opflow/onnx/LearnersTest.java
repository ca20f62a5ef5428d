package dev.opflow.onnx;

import static dev.opflow.onnx.OnnxRuntime.assertAgrees;
import static dev.opflow.onnx.OnnxRuntime.trial;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.entry;
import static org.assertj.core.api.Assertions.offset;

import ai.onnxruntime.OrtException;
import ai.onnxruntime.OrtSession;
import dev.opflow.api.ProblemException;
import dev.opflow.api.model.Model;
import dev.opflow.api.model.Threshold;
import dev.opflow.api.table.Column;
import dev.opflow.api.table.Role;
import dev.opflow.api.table.Schema;
import dev.opflow.api.table.Table;
import dev.opflow.onnx.Rows.Label;
import dev.opflow.testkit.Tables;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LearnersTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          mlp-classifier      | THREE_CLASSES | {maxIterations: 30}
          mlp-classifier      | TWO_CLASSES   | {networks: 1, hidden: [20, 7], batchNorm: true, activation: 'selu', maxIterations: 20}
          mlp-classifier      | TWO_CLASSES   | {preset: 'textbook', maxIterations: 20}
          mlp-classifier      | THREE_CLASSES | {preset: 'textbook', hidden: [], solver: 'lbfgs', maxIterations: 20}
          mlp-classifier      | THREE_CLASSES | {networks: 3, hidden: [9], activation: 'tanh', classWeights: 'balanced', maxIterations: 20}
          mlp-regressor       | NUMBER        | {maxIterations: 30, targetTransform: 'log'}
          mlp-regressor       | NUMBER        | {hidden: [9], activation: 'sigmoid', targetTransform: 'log1p', maxIterations: 20}
          mlp-regressor       | NUMBER        | {hidden: [9, 9], activation: 'leaky-relu', maxIterations: 20}
          logistic-classifier | TWO_CLASSES   | {}
          logistic-classifier | THREE_CLASSES | {}
          linear-regressor    | NUMBER        | {}
          linear-regressor    | NUMBER        | {penalty: 'lasso', targetTransform: 'log'}
          bayes-classifier    | TWO_CLASSES   | {}
          bayes-classifier    | THREE_CLASSES | {}
          tree-classifier     | THREE_CLASSES | {pruning: 0, minLeafRows: 3}
          tree-classifier     | TWO_CLASSES   | {pruning: 1}
          tree-regressor      | NUMBER        | {pruning: 0, targetTransform: 'log1p'}
          forest-classifier   | TWO_CLASSES   | {trees: 10}
          forest-classifier   | THREE_CLASSES | {trees: 12, minLeafRows: 3}
          forest-regressor    | NUMBER        | {trees: 10}
          boosting-classifier | TWO_CLASSES   | {maxIterations: 30}
          boosting-classifier | THREE_CLASSES | {maxIterations: 30}
          boosting-regressor  | NUMBER        | {maxIterations: 30, targetTransform: 'log'}
          """)
  void theRuntimeAgreesOnOldAndNewRows(String learner, Label label, String settings) {
    for (long seed = 1; seed <= 2; seed++) {
      Table training = Rows.training(seed, label);
      Model model = trial(learner, settings, training).seed(seed).run().model();

      assertAgrees(model, training);
      assertAgrees(model, Rows.fresh(seed));
    }
  }

  @Property(tries = 20, seed = "1")
  void aThresholdOnALeafsOwnShareDecidesAlike(@ForAll long seed, @ForAll boolean seeksFirst) {
    Table training = Rows.training(seed, Label.TWO_CLASSES);
    Model model = trial("tree-classifier", "{pruning: 0, minLeafRows: 7}", training).run().model();
    String sought = seeksFirst ? "no" : "yes";
    double share = Tables.numbers(model.score(training), "probability_" + sought)[0];

    assertAgrees(model.withThreshold(new Threshold(sought, share)), training);
  }

  @Test
  void treesTellNeighbouringDoublesApartAndKeepLargeLabelsExact() {
    Table rows =
        Tables.of(
            "x, y:label", "1.0, 123456789.125", Math.nextUp(1.0) + ", 987654321.0625", ", 0.1");
    Model model = trial("tree-regressor", "{pruning: 0}", rows).run().model();

    assertThat(OnnxRuntime.numbers(OnnxRuntime.run(model, rows).get("prediction"), 0))
        .containsExactly(new double[] {123456789.125, 987654321.0625, 0.1}, offset(1e-5));
  }

  @Test
  void aModelMayReadTheAnswersOfAnother() {
    Table first =
        trial("logistic-classifier", "{}", Rows.training(1, Label.TWO_CLASSES)).run().table();
    Schema stacked =
        first
            .schema()
            .map(column -> column.role().isPrediction() ? column.withRole(Role.FEATURE) : column);
    Model second = trial("bayes-classifier", "{}", first.withSchema(stacked)).run().model();

    assertThat(second.signature().features()).extracting(Column::name).contains("confidence");
    assertAgrees(second, Rows.fresh(1));
  }

  @Test
  void theFileNamesItsInputsOutputsAndClasses() throws OrtException {
    Table rows = Tables.of("prediction, 宽 度, y:label", "1, a, \"x\"", "2, b, z");
    Model model = trial("logistic-classifier", "{}", rows).run().model();

    try (OrtSession session = OnnxRuntime.open(model)) {
      assertThat(session.getInputNames()).containsExactly("prediction_1", "宽 度");
      assertThat(session.getOutputNames()).containsExactly("prediction", "probabilities");
      assertThat(session.getMetadata().getCustomMetadata())
          .containsOnly(entry("label", "y"), entry("classes", "[\"\\\"x\\\"\",\"z\"]"));
    }
  }

  @Test
  void anotherLearnerIsRefusedByName() {
    Model model = trial("neighbours-regressor", "{}", Rows.training(1, Label.NUMBER)).run().model();

    assertThatThrownBy(() -> OnnxFile.of(model))
        .isInstanceOf(ProblemException.class)
        .hasMessageContaining("(neighbours-regressor) cannot be written as ONNX");
  }
}
