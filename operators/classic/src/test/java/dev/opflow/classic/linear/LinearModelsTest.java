package dev.opflow.classic.linear;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.opflow.api.table.Table;
import dev.opflow.classic.Samples;
import dev.opflow.testkit.Tables;
import dev.opflow.testkit.Trial;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

class LinearModelsTest {
  private static final Trial LINEAR = Trial.of(new LinearRegressor());
  private static final Trial LOGISTIC =
      Trial.of(new LogisticClassifier()).setting("tolerance", 1e-9);

  private static void assertPredicts(Trial trial, String column, double... expected) {
    assertThat(Samples.predicted(trial, Samples.NEW_ROWS, column))
        .containsExactly(expected, within(1e-5));
  }

  private static JsonNode formula(Trial trial) {
    return trial.run().report().get("formulas").get(0);
  }

  @Test
  void weightedRidgeAgreesWithScikitLearnInTheUsersUnits() {
    Trial trial = LINEAR.input(Samples.of("shop, a, b, w:weight, y:label")).setting("l2", 5);
    assertPredicts(trial, "prediction", 16.775442, 37.346093, 24.585538);
    JsonNode formula = formula(trial);
    assertThat(formula.get("intercept").asDouble()).isCloseTo(20.240669, within(1e-5));
    assertThat(formula.get("coefficients").propertyNames())
        .containsExactly("a", "b", "shop = p", "shop = q", "shop = r");
    assertThat(Samples.figures(formula.get("coefficients")))
        .containsExactly(
            new double[] {1.9806284, -0.00934388, -0.6113431, 2.4727958, -1.8614527}, within(1e-6));
  }

  @Test
  void leastSquaresLassoAndALogLabelAgreeWithScikitLearn() {
    Trial trial = LINEAR.input(Samples.of("a, b, shop, y:label"));
    assertPredicts(trial.setting("penalty", "none"), "prediction", 16.480258, 37.846554, 24.228616);
    assertPredicts(
        trial.setting("targetTransform", "log"), "prediction", 17.177229, 39.803306, 23.272123);
    Trial lasso = trial.settings("{penalty: 'lasso', l1: 0.1}");
    assertPredicts(lasso, "prediction", 18.246028, 34.977842, 26.226704);
    assertThat(formula(lasso).get("coefficients").get("shop = p").asDouble()).isZero();
  }

  @Test
  void repeatedColumnsShareTheirCoefficient() {
    Table rows = Tables.of("x, copy, y:label", "1, 1, 5", "2, 2, 9", "4, 4, 17");
    JsonNode formula = formula(LINEAR.input(rows).setting("penalty", "none"));
    assertThat(Samples.figures(formula.get("coefficients")))
        .containsExactly(new double[] {2, 2}, within(1e-5));
    assertThat(formula.get("intercept").asDouble()).isCloseTo(1, within(1e-9));
  }

  @Test
  void aTimeCountsInDays() {
    Table rows = Tables.of("at, y:label", "1970-01-01T12:00:00, 3", "1970-01-02T00:00:00, 6");
    JsonNode formula = formula(LINEAR.input(rows).setting("penalty", "none"));
    assertThat(formula.get("coefficients").get("at").asDouble()).isCloseTo(6, within(1e-9));
  }

  @ParameterizedTest
  @ValueSource(doubles = {0, 5})
  void fewerRowsThanInputsGiveTheFormulaThatTwoCopiesOfThemDo(double l2) {
    JsonNode once = formula(LINEAR.input(Samples.wide(1)).setting("l2", l2));
    JsonNode twice = formula(LINEAR.input(Samples.wide(2)).setting("l2", 2 * l2));
    assertThat(Samples.figures(once.get("coefficients")))
        .containsExactly(Samples.figures(twice.get("coefficients")), within(1e-4));
    assertThat(once.get("intercept").asDouble())
        .isCloseTo(twice.get("intercept").asDouble(), within(1e-2));
  }

  @Test
  void tooManyInputsAreRefusedUnlessRidgeHasFewRows() {
    assertThatThrownBy(LINEAR.input(categories(5_001))::run)
        .hasMessageContainingAll("6,000 inputs", "5,000");
    Trial few = LINEAR.input(categories(600));
    assertThatThrownBy(few.setting("penalty", "lasso")::run).hasMessageContaining("6,000 inputs");
    // Each category has two rows, so its 20 inputs share 2 × 20 / (2 × 20 + 1) of its distance from
    // the mean.
    assertThat(Tables.numbers(few.run().table(), "prediction")[0])
        .isCloseTo(149.5 / 41, within(1e-9));
  }

  /** Twenty equal texts of 300 categories, whose number is the label. */
  private static Table categories(int rows) {
    String names = IntStream.range(0, 20).mapToObj(index -> "t" + index + ", ").collect(joining());
    return Samples.table(
        names + "y:label", rows, row -> ("c" + row % 300 + ",").repeat(20) + row % 300);
  }

  @Test
  void weightedLogisticRegressionAgreesWithScikitLearn() {
    Trial trial = LOGISTIC.input(Samples.of("a, b, shop, w:weight, two:label"));
    assertPredicts(trial, "probability_1", 0.011280733, 0.99832925, 0.49509696);
    assertThat(formula(trial).get("predicts").asString()).isEqualTo("two = 1");
    assertThat(formula(trial).get("coefficients").get("a").asDouble())
        .isCloseTo(1.0793102, within(1e-5));
  }

  @Test
  void theFormulaOfTwoClassesIsThatOfThePositiveOne() {
    Table rows = Samples.of("a, b, shop, w:weight, two:label");
    JsonNode formula =
        formula(
            LOGISTIC.input(
                rows.withSchema(
                    rows.schema().with(rows.schema().column("two").withClassName("0")))));
    assertThat(formula.get("predicts").asString()).isEqualTo("two = 0");
    assertThat(formula.get("coefficients").get("a").asDouble()).isCloseTo(-1.0793102, within(1e-5));
  }

  @Test
  void threeBalancedClassesAgreeWithScikitLearn() {
    Trial trial =
        LOGISTIC
            .input(Samples.of("a, b, shop, three:label"))
            .settings("{l2: 2, classWeights: 'balanced'}");
    assertThat(Samples.lastProbabilities(trial))
        .containsExactly(new double[] {0.27910021, 0.60925732, 0.11164247}, within(1e-5));
  }

  @Test
  void aSolverThatRunsOutOfIterationsSaysSo() {
    Trial trial = Trial.of(new LogisticClassifier()).input(Samples.of("a, b, three:label"));
    assertThat(trial.run().notices()).isEmpty();
    assertThat(trial.setting("maxIterations", 2).run().notices())
        .singleElement()
        .asString()
        .contains("2 iterations");
  }

  @Test
  void classesThatALineSeparatesNeedNoPenalty() {
    Table rows = Tables.of("x, y:label", "1, no", "2, no", "3, yes", "4, yes");
    assertThat(Samples.predicted(LOGISTIC.input(rows).setting("l2", 0), rows, "probability_yes"))
        .containsExactly(new double[] {0, 0, 1, 1}, within(1e-6));
  }
}
