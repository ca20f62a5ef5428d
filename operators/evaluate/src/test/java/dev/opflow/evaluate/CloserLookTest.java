package dev.opflow.evaluate;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;
import static org.assertj.core.api.Assertions.within;

import dev.opflow.api.Workers;
import dev.opflow.api.conditions.Comparison;
import dev.opflow.api.conditions.Condition;
import dev.opflow.api.table.Table;
import dev.opflow.api.view.Chart;
import dev.opflow.api.view.Matrix;
import dev.opflow.api.view.View;
import dev.opflow.testkit.Outcome;
import dev.opflow.testkit.Tables;
import dev.opflow.testkit.Trial;
import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

/** Baselines, intervals, curves and breakdowns. */
class CloserLookTest {
  private static final Trial EVALUATE = Trial.of(new Evaluate());

  private static Outcome twoClasses() {
    Table table =
        Tables.of(
            "p0, p1, y:label, part:part",
            ".9,.1,n,train",
            ".9,.1,n,train",
            ".9,.1,n,train",
            ".1,.9,y,train",
            ".9,.1,n,test",
            ".6,.4,n,test",
            ".6,.4,y,test",
            ".2,.8,y,test",
            ".3,.7,y,test");
    return EVALUATE.input(Echo.scored(table, "n", "y")).run();
  }

  private static Chart chart(Outcome outcome, String title) {
    return outcome.views(Chart.class).stream()
        .filter(chart -> chart.title().startsWith(title))
        .findFirst()
        .orElseThrow();
  }

  private static void assertLine(Chart chart, double[] x, double[] y) {
    assertThat(chart.series().getFirst().x()).containsExactly(x, within(1e-12));
    assertThat(chart.series().getFirst().y()).containsExactly(y, within(1e-12));
  }

  private static double width(JsonNode report, String measure) {
    JsonNode interval = report.get("intervals").get(measure);
    return interval.get("high").asDouble() - interval.get("low").asDouble();
  }

  @Test
  void theRarestOfManyClassesShareARowAndAColumnOfTheMatrix() {
    // The classes 0 to 99 have two rows each, and 100 to 119 one, which is taken for class 0.
    Table rows =
        Toys.rows(
            "y:label, prediction",
            220,
            row -> "c%d,c%d".formatted(row % 120, row % 120 < 100 ? row % 120 : 0));

    Outcome outcome = Trial.of(new Evaluate()).input(rows).run();

    Matrix matrix = outcome.views(Matrix.class).getFirst();
    assertThat(matrix.rowLabels()).hasSize(101).startsWith("c0").endsWith("c99", "(other)");
    assertThat(matrix.cells()[0][0]).isEqualTo(2);
    assertThat(matrix.cells()[100][0]).isEqualTo(20);
    assertThat(matrix.rowKey().orElseThrow().conditions(100))
        .containsExactly(
            Condition.listing("y", Comparison.NONE_OF, matrix.rowLabels().subList(0, 100)));
    assertThat(outcome.report().at("/all/confusion/labels")).hasSize(120);
  }

  @Test
  void theScoresAndTheTestConfusionComeFirst() {
    assertThat(twoClasses().given().views().stream().map(View::title))
        .startsWith("Accuracy (test)", "Scores", "Confusion matrix (test)");
  }

  @Test
  void theBaselineGuessesTheCommonestClassOfTheTrainingRows() {
    JsonNode baseline = twoClasses().report().at("/test/baseline");
    assertThat(baseline.get("accuracy").asDouble()).isEqualTo(0.4);
    assertThat(baseline.get("logLoss").asDouble())
        .isCloseTo(-(2 * Math.log(0.75) + 3 * Math.log(0.25)) / 5, within(1e-12));
    assertThat(baseline.get("rocAuc").asDouble()).isEqualTo(0.5);
    assertThat(baseline.get("averagePrecision").asDouble()).isEqualTo(0.6);
  }

  @Test
  void theBaselineGuessesTheMeanOfTheTrainingRows() {
    Table table =
        Tables.of(
            "y:label, prediction, part:part", "1,1,train", "3,3,train", "4,4,test", "8,7,test");
    JsonNode baseline = EVALUATE.input(table).run().report().at("/test/baseline");
    assertThat(baseline.get("mae").asDouble()).isEqualTo(4);
    assertThat(baseline.get("r2").asDouble()).isEqualTo(1 - 40 / 8.0);
  }

  @Test
  void eachClassHasItsOwnScores() {
    JsonNode yes = twoClasses().report().at("/test/classes/1");
    assertThat(yes.get("label").asString()).isEqualTo("y");
    assertThat(yes.get("rows").asInt()).isEqualTo(3);
    assertThat(yes.get("precision").asDouble()).isEqualTo(1);
    assertThat(yes.get("f1").asDouble()).isEqualTo(0.8);
    assertThat(yes.get("rocAuc").asDouble()).isCloseTo(5.5 / 6, within(1e-12));
  }

  @Test
  void curvesCrossATieInOneStep() {
    Outcome outcome = twoClasses();
    double[] found = {0, 1 / 3.0, 2 / 3.0, 1, 1};
    assertLine(chart(outcome, "ROC"), new double[] {0, 0, 0, 0.5, 1}, found);
    assertLine(chart(outcome, "Precision"), found, new double[] {1, 1, 1, 0.75, 0.6});
    assertLine(chart(outcome, "Gains"), new double[] {0, 0.2, 0.4, 0.8, 1}, found);
    assertLine(chart(outcome, "Calibration"), new double[] {0.3, 0.75}, new double[] {1 / 3.0, 1});
  }

  @Test
  void rocAucIsTheShareOfWonPairsOnManyRowsWithTies() {
    SplittableRandom random = new SplittableRandom(3);
    int[] actual = random.ints(9_000, 0, 3).toArray();
    double[] scores =
        IntStream.of(actual).mapToDouble(label -> random.nextInt(900 + 100 * label)).toArray();
    double wins = 0;
    double pairs = 0;
    for (int own = 0; own < actual.length; own++) {
      for (int other = 0; actual[own] == 2 && other < actual.length; other++) {
        wins += actual[other] == 2 ? 0 : (Math.signum(scores[own] - scores[other]) + 1) / 2;
        pairs += actual[other] == 2 ? 0 : 1;
      }
    }
    assertThat(Ranking.of(actual, 2, scores, Workers.SERIAL).rocAuc())
        .isCloseTo(wins / pairs, within(1e-12));
  }

  @Test
  void aRowPullsAsMuchAsCountingItTwiceChanges() {
    SplittableRandom random = new SplittableRandom(4);
    int[] actual = random.ints(2_001, 0, 2).toArray();
    double[] scores =
        IntStream.of(actual).mapToDouble(label -> random.nextInt(40) + 9 * label).toArray();
    Ranking ranking = Ranking.of(Arrays.copyOf(actual, 2_000), 1, scores, Workers.SERIAL);
    for (int row = 0; row < 20; row++) {
      actual[2_000] = actual[row];
      scores[2_000] = scores[row];
      Ranking twice = Ranking.of(actual, 1, scores, Workers.SERIAL);
      int step = ranking.steps()[row];
      assertThat(ranking.pullOnRocAuc().of(step, actual[row] == 1))
          .isCloseTo(twice.rocAuc() - ranking.rocAuc(), within(2e-6));
      assertThat(ranking.pullOnAveragePrecision().of(step, actual[row] == 1))
          .isCloseTo(twice.averagePrecision() - ranking.averagePrecision(), within(2e-6));
    }
  }

  /** The mistakes are sorted to the front, which must not matter. */
  @ParameterizedTest
  @ValueSource(ints = {150, 20_000})
  void intervalsAreAsWideAsTheStandardErrorSays(int rows) {
    double expected = 2 * 1.96 * Math.sqrt(0.3 * 0.7 / rows);
    Table classes = Toys.rows("y:label, prediction", rows, row -> row < 0.3 * rows ? "a,b" : "b,b");
    Table numbers =
        Toys.rows(
            "y:label, prediction", rows, row -> row + "," + (row < 0.3 * rows ? row + 1 : row));
    assertThat(width(EVALUATE.input(classes).run().report().get("all"), "accuracy"))
        .isCloseTo(expected, within(0.2 * expected));
    assertThat(width(EVALUATE.input(numbers).run().report().get("all"), "mae"))
        .isCloseTo(expected, within(0.2 * expected));
  }

  /** For scores that say nothing, the variance of ROC AUC is (m + n + 1) / 12mn. */
  @Test
  void theIntervalOfRocAucFollowsMannAndWhitney() {
    SplittableRandom random = new SplittableRandom(5);
    Table table =
        Toys.rows(
            "p0, p1, y:label",
            1_000,
            row -> ".5," + random.nextDouble() + (row < 200 ? ",y" : ",n"));
    double expected = 2 * 1.96 * Math.sqrt(1_001 / (12.0 * 200 * 800));
    assertThat(
            width(EVALUATE.input(Echo.scored(table, "n", "y")).run().report().get("all"), "rocAuc"))
        .isCloseTo(expected, within(0.2 * expected));
  }

  @Test
  void aPerfectScoreClaimsNoCertainty() {
    Table table = Toys.rows("y:label, prediction", 30, row -> row < 15 ? "a,a" : "b,b");
    JsonNode intervals = EVALUATE.input(table).run().report().at("/all/intervals");
    assertThat(Math.pow(intervals.at("/accuracy/low").asDouble(), 30))
        .isCloseTo(0.025, within(1e-9));
    assertThat(intervals.at("/f1Macro/low").isNull()).isTrue();
  }

  @Test
  void scoresBreakDownByAColumnWithItsGaps() {
    Table table =
        Tables.of("y:label, prediction, shop", "1,2,a", "2,5,a", "3,3,a", "1,6,b", "2,2,b", "4,2,");
    JsonNode groups =
        EVALUATE.setting("by", "shop").input(table).run().report().at("/all/by/groups");
    assertThat(
            groups
                .valueStream()
                .map(group -> tuple(group.get("value").asString(), group.get("mae").asDouble())))
        .containsExactly(tuple("a", 4 / 3.0), tuple("b", 2.5), tuple("(empty)", 2.0));
  }

  @Test
  void aSampledScatterKeepsTheWorstMisses() {
    Table table =
        Toys.rows(
            "y:label, prediction", 30_000, row -> row + "," + (row == 777 ? -5 : row + row % 2));
    Chart chart = chart(EVALUATE.input(table).run(), "Residuals against");
    assertThat(chart.sample().orElseThrow().rows()).isEqualTo(30_000);
    assertThat(chart.series().getFirst().y()).hasSizeLessThan(2_003).contains(782.0, -1.0);
  }
}
