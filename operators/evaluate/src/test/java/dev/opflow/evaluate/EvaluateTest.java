package dev.opflow.evaluate;

import static dev.opflow.evaluate.Echo.scored;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.opflow.api.conditions.Comparison;
import dev.opflow.api.conditions.Condition;
import dev.opflow.api.table.Role;
import dev.opflow.api.table.Table;
import dev.opflow.api.view.Chart;
import dev.opflow.api.view.Headline;
import dev.opflow.api.view.Matrix;
import dev.opflow.testkit.OperatorContract;
import dev.opflow.testkit.Outcome;
import dev.opflow.testkit.Tables;
import dev.opflow.testkit.Trial;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class EvaluateTest implements OperatorContract {
  private static final Trial EVALUATE = Trial.of(new Evaluate());

  private static Table twoClasses() {
    return scored(
        Tables.of(
            "p0, p1, y:label",
            ".9,.1,0",
            ".6,.4,0",
            ".6,.4,1",
            ".2,.8,1",
            ".3,.7,0",
            ".6,.4,0",
            ".8,.2,0"),
        "0",
        "1");
  }

  /** Plain roles, since a stored model would need an operator of its own. */
  @Override
  public List<Trial> examples(Path folder) {
    String[] rows = {
      "1, 1, train",
      "2, 3, train",
      "3, 3, validation",
      "2, 1, validation",
      "0, 1, test",
      "4, 4, test"
    };
    return Stream.of("predicted_class", "predicted_number")
        .flatMap(
            role ->
                Stream.of("part", "ignored")
                    .map(part -> "y:label, p:%s, part:%s\n".formatted(role, part)))
        .map(
            header ->
                EVALUATE.setting("by", "y").input(Tables.of(header + String.join("\n", rows))))
        .toList();
  }

  private static void assertFigures(JsonNode report, Map<String, Double> expected) {
    expected.forEach(
        (name, value) ->
            assertThat(report.get(name).asDouble()).as(name).isCloseTo(value, within(1e-9)));
  }

  @Test
  void twoClassesWithTiesAgreeWithScikitLearn() {
    JsonNode report =
        EVALUATE.input(Tables.inUnevenBatches(twoClasses())).run().report().get("all");
    assertFigures(
        report,
        Map.of(
            "accuracy",
            0.714285714286,
            "precision",
            0.5,
            "recall",
            0.5,
            "f1",
            0.5,
            "logLoss",
            0.527651771717,
            "rocAuc",
            0.8,
            "averagePrecision",
            0.7));
    assertThat(report.get("confusion").toString())
        .isEqualTo("{\"labels\":[\"0\",\"1\"],\"counts\":[[4,1],[1,1]]}");
  }

  @Test
  void threeClassesAgreeWithScikitLearn() {
    Table table =
        Tables.of(
            "pa, pb, pc, y:label",
            ".7,.2,.1,a",
            ".3,.5,.2,a",
            ".5,.2,.3,a",
            ".1,.8,.1,b",
            ".5,.3,.2,b",
            ".2,.3,.5,c",
            ".2,.5,.3,c");
    assertFigures(
        EVALUATE.input(scored(table, "a", "b", "c")).run().report().get("all"),
        Map.of(
            "precisionWeighted",
            0.666666666667,
            "recallWeighted",
            0.571428571429,
            "f1Weighted",
            0.590476190476,
            "precisionMacro",
            0.666666666667,
            "recallMacro",
            0.555555555556,
            "f1Macro",
            0.577777777778,
            "logLoss",
            0.796861609907,
            "rocAuc",
            0.858333333333));
  }

  @Test
  void theStatedPositiveClassWins() {
    Table table = twoClasses();
    Table stated =
        table.withSchema(table.schema().with(table.schema().column("y").withClassName("0")));
    assertFigures(
        EVALUATE.input(stated).run().report().get("all"), Map.of("precision", 0.8, "recall", 0.8));
  }

  @Test
  void anEarlierModelKeepsItsKindAndProbabilities() {
    Table table = twoClasses();
    Table retired =
        table.withSchema(
            table
                .schema()
                .map(
                    column ->
                        column.role().isPrediction() ? column.withRole(Role.IGNORED) : column));
    assertThat(EVALUATE.input(retired).run().report())
        .isEqualTo(EVALUATE.input(table).run().report());
  }

  @Test
  void aClassThatIsNeverPredictedHasPrecisionZero() {
    Outcome outcome =
        EVALUATE
            .input(Tables.of("y:label, prediction", "a,a", "a,a", "b,a", "b,a", "c,a", "c,a"))
            .run();
    assertFigures(
        outcome.report().get("all"), Map.of("precisionMacro", 1 / 9.0, "f1Macro", 1 / 6.0));
    assertThat(outcome.report().at("/all/logLoss").isNull()).isTrue();
    assertThat(String.join(" ", outcome.notices()))
        .contains("\"b\", \"c\" are never predicted", "Log loss");
  }

  @Test
  void aPartWithOneClassKeepsEveryLabelAndHasNoAuc() {
    Table table =
        Tables.of("p0, p1, y:label, part:part", ".9,.1,n,train", ".2,.8,y,train", ".7,.3,n,test");
    Outcome outcome = EVALUATE.input(scored(table, "n", "y")).run();
    assertThat(outcome.report().at("/test/confusion/counts").toString()).isEqualTo("[[1,0],[0,0]]");
    assertThat(outcome.report().at("/test/rocAuc").isNull()).isTrue();
    assertThat(outcome.report().at("/test/recall").isNull()).isTrue();
    assertThat(outcome.notices())
        .anyMatch(notice -> notice.startsWith("ROC AUC is undefined for the test rows"));
    assertThat(outcome.views(Headline.class)).containsExactly(new Headline("Accuracy (test)", 1));
  }

  @Test
  void aClassThatTrainingNeverSawIsNamed() {
    Table table = Tables.of("p0, p1, y:label", ".9,.1,a", ".2,.8,b", ".7,.3,c");
    Outcome outcome = EVALUATE.input(scored(table, "a", "b")).run();
    assertFigures(outcome.report().get("all"), Map.of("accuracy", 2 / 3.0));
    assertThat(String.join(" ", outcome.notices())).contains("never saw \"c\"", "no split");
  }

  @Test
  void numbersFollowTheirFormulas() {
    Outcome outcome =
        EVALUATE.input(Tables.of("y:label, prediction", "0, 5", "100, 110", "200, 150")).run();
    assertFigures(
        outcome.report().get("all"),
        Map.of(
            "mae",
            65 / 3.0,
            "mse",
            875.0,
            "rmse",
            Math.sqrt(875),
            "r2",
            1 - 2625 / 20_000.0,
            "mape",
            17.5,
            "smape",
            (200 + 2_000 / 210.0 + 10_000 / 350.0) / 3));
    assertThat(outcome.notices())
        .singleElement()
        .asString()
        .startsWith("MAPE leaves out 1 of the 3");
  }

  @Test
  void aConstantTargetHasNoR2() {
    Outcome outcome =
        EVALUATE.input(Tables.of("y:label, prediction", ".1, .1", ".1, 1.1", ".1, .1")).run();
    assertThat(outcome.report().at("/all/r2").isNull()).isTrue();
    assertThat(outcome.notices()).singleElement().asString().contains("R²");
  }

  @Test
  void addedRowsAndRowsWithoutALabelAreNotScored() {
    Table table =
        Tables.of(
            "y:label, prediction, mark:sampling, part:part",
            "1,2,,train",
            "3,4,skipped,train",
            "5,99,added,train",
            ",7,,test");
    Outcome outcome = EVALUATE.input(table).run();
    assertFigures(outcome.report().get("train"), Map.of("rows", 2.0, "mae", 1.0));
    assertThat(outcome.report().at("/test/rows").asInt()).isZero();
    assertThat(outcome.views(Headline.class)).containsExactly(new Headline("R² (training)", 0));
  }

  @Test
  void theHistogramHoldsEveryResidualAndItsCurveTheSameArea() {
    SplittableRandom random = new SplittableRandom(1);
    String rows =
        Stream.generate(() -> random.nextGaussian() + ",5").limit(500).collect(joining("\n"));
    Chart chart =
        EVALUATE.input(scored(Tables.of("y:label, p", rows))).run().views(Chart.class).get(1);
    Chart.Series bars = chart.series().getFirst();
    Chart.Series curve = chart.series().get(1);
    assertThat(DoubleStream.of(bars.y()).sum()).isEqualTo(500);
    assertThat(DoubleStream.of(bars.x()).average().orElseThrow()).isCloseTo(-5, within(1.0));
    assertThat(
            DoubleStream.of(curve.y()).sum()
                * (curve.x()[1] - curve.x()[0])
                / (bars.x()[1] - bars.x()[0]))
        .isCloseTo(500, within(5.0));
  }

  @Test
  void aTableWithoutPredictionsIsRefusedWhilePlanning() {
    assertThat(EVALUATE.input(Tables.of("x, y:label", "1, 2")).plan().problems())
        .singleElement()
        .asString()
        .contains("no predictions");
  }

  @Test
  void aCellOfTheConfusionMatrixStandsForItsRowsInItsPart() {
    Table table =
        Tables.of("y:label, prediction, part:part", "a, b, train", "a, b, test", "b, b, test");
    Matrix matrix = EVALUATE.input(table).run().views(Matrix.class).getFirst();
    assertThat(matrix.subject().conditions())
        .containsExactly(Condition.of("part", Comparison.EQUALS, "test"));
    assertThat(matrix.rowKey().orElseThrow().conditions(0))
        .containsExactly(Condition.of("y", Comparison.EQUALS, "a"));
    assertThat(matrix.columnKey().orElseThrow().conditions(1))
        .containsExactly(Condition.of("prediction", Comparison.EQUALS, "b"));
  }
}
