package dev.opflow.classic.trees;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.opflow.api.table.Table;
import dev.opflow.classic.Samples;
import dev.opflow.testkit.Tables;
import dev.opflow.testkit.Trial;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;

class BoostingTest {
  private static final String FIVE_ROUNDS =
      "{maxIterations: 5, maxLeaves: 4, minLeafRows: 10, l2: 1, learningRate: 0.3, columnShare: 1, earlyStopping: false}";
  private static final Trial NUMBERS = Trial.of(new BoostingRegressor());
  private static final Trial CLASSES = Trial.of(new BoostingClassifier());

  @Test
  void numbersAgreeWithScikitLearn() {
    Trial trial = NUMBERS.settings(FIVE_ROUNDS).input(Samples.of("a, b, y:label"));
    assertThat(Samples.predicted(trial, Samples.NEW_ROWS, "prediction"))
        .containsExactly(new double[] {19.958833, 33.617315, 24.859426}, within(1e-5));
  }

  @Test
  void twoAndThreeClassesAgreeWithScikitLearn() {
    Trial trial = CLASSES.settings(FIVE_ROUNDS);
    assertThat(
            Samples.predicted(
                trial.input(Samples.of("a, b, two:label")), Samples.NEW_ROWS, "probability_1"))
        .containsExactly(new double[] {0.16324734, 0.88055869, 0.80166989}, within(1e-6));
    assertThat(Samples.lastProbabilities(trial.input(Samples.of("a, b, three:label"))))
        .containsExactly(new double[] {0.32139817, 0.53750936, 0.14109247}, within(1e-6));
  }

  @Test
  void itStopsAtOnceOnNoiseEvenWhereCategoriesCouldBeLearnedByHeart() {
    SplittableRandom random = new SplittableRandom(5);
    Table rows =
        Samples.table(
            "x, shop, y:label",
            2_000,
            _ ->
                "%s,s%d,%s"
                    .formatted(random.nextDouble(), random.nextInt(100), random.nextBoolean()));
    assertThat(CLASSES.input(rows).run().report().get("iterations").asInt()).isLessThan(5);
  }

  @Test
  void aResamplersCopiesDoNotGiveTheHeldBackRowsAway() {
    Table rows =
        Samples.table(
            "x, z, mark:sampling, y:label",
            1_500,
            row -> {
              SplittableRandom random = new SplittableRandom(row % 500);
              return "%s,%s,%s,%s"
                  .formatted(
                      random.nextDouble(),
                      random.nextDouble(),
                      row < 500 ? "" : "added",
                      random.nextBoolean());
            });
    assertThat(CLASSES.input(rows).run().report().get("iterations").asInt()).isLessThan(10);
  }

  @Test
  void theValidationPartDecidesWhenToStopAndIsNotLearnedFrom() {
    // Each round takes a tenth off what is left of 50, and the validation rows lie 20 from the
    // mean.
    Table rows =
        Samples.table(
            "x, part:part, y:label",
            60,
            row -> row < 50 ? "%d,train,%d".formatted(row % 2, row % 2 * 100) : "1,validation,70");
    Trial trial = NUMBERS.input(rows).settings("{l2: 0, learningRate: 0.1}");
    assertThat(trial.run().report().get("iterations").asInt()).isEqualTo(5);
    assertThat(Samples.predicted(trial, Tables.of("x", "1"), "prediction")[0])
        .isCloseTo(100 - 50 * Math.pow(0.9, 5), within(1e-9));
  }
}
