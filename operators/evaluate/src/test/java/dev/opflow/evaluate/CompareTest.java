package dev.opflow.evaluate;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.opflow.api.table.Table;
import dev.opflow.api.view.Chart;
import dev.opflow.testkit.OperatorContract;
import dev.opflow.testkit.Outcome;
import dev.opflow.testkit.Tables;
import dev.opflow.testkit.Trial;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.function.IntFunction;
import java.util.function.IntPredicate;
import java.util.function.IntToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class CompareTest implements OperatorContract {
  private static final Trial COMPARE = Trial.of(new Compare());

  /** The odd rows of 200 test. The prediction is off by that much. */
  private static Table numbers(IntToDoubleFunction error) {
    return Toys.rows(
        "y:label, p:predicted_number, part:part",
        200,
        row -> row + "," + (row + error.applyAsDouble(row)) + (row % 2 == 0 ? ",train" : ",test"));
  }

  private static Table classes(int wrongEvery, IntPredicate tests) {
    return Toys.rows(
        "y:label, p:predicted_class, part:part",
        120,
        row ->
            (row < 60 ? "a," : "b,")
                + ((row < 60) == (row % wrongEvery != 0) ? "a," : "b,")
                + (tests.test(row) ? "test" : "train"));
  }

  private static ToyFlow twoLines() {
    return new ToyFlow(Toys.rows("a, y", 200, row -> row + "," + 3 * row))
        .then("split", "split", "{}")
        .then("roles", "set-roles", "{label: 'y'}")
        .add("one", "line", Map.of("table", "roles"), "{slope: 2}")
        .add("two", "line", Map.of("table", "roles"), "{slope: 3}");
  }

  @Override
  public List<Trial> examples(Path folder) {
    return List.of(
        COMPARE.input(numbers(_ -> 1)).input(numbers(_ -> 2)),
        COMPARE.input(classes(4, row -> row % 2 == 0)).input(classes(6, row -> row % 2 == 0)));
  }

  @Test
  void aSmallButSteadyLeadIsClearAndAnUnsteadyOneIsNot() {
    Outcome outcome =
        COMPARE
            .settings("{metric: 'mae', names: ['steady', 'best', 'erratic']}")
            .input(numbers(row -> row + 0.5))
            .input(numbers(row -> row))
            .input(numbers(row -> 201 - row))
            .run();
    assertThat(Tables.texts(outcome.table(), "model")).containsExactly("best", "steady", "erratic");
    assertThat(Tables.numbers(outcome.table(), "mae")).containsExactly(100, 100.5, 101);
    assertThat(Tables.texts(outcome.table(), "clearlyBehind"))
        .containsExactly("false", "true", "false");
    assertThat(outcome.notices())
        .singleElement()
        .asString()
        .contains("cannot tell it from \"erratic\"");
  }

  @Test
  void equalScoresShareARank() {
    Outcome outcome =
        COMPARE.input(numbers(_ -> 2)).input(numbers(_ -> 1)).input(numbers(_ -> -1)).run();
    assertThat(Tables.numbers(outcome.table(), "rank")).containsExactly(1, 1, 3);
  }

  @Test
  void theAreaUnderAModelsCurveIsItsMeanRocAuc() {
    SplittableRandom random = new SplittableRandom(2);
    IntFunction<String> line =
        row ->
            IntStream.range(0, 3)
                    .mapToObj(
                        label -> (random.nextDouble() + (label == row % 3 ? 0.3 : 0)) / 2 + ",")
                    .collect(Collectors.joining())
                + row % 3
                + ",test";
    Table table =
        Echo.scored(Toys.rows("p0, p1, p2, y:label, part:part", 300, line), "0", "1", "2");
    Outcome outcome = COMPARE.input(table).input(table).run();
    Chart roc = outcome.views(Chart.class).getFirst();
    assertThat(roc.color().orElseThrow().categories()).containsExactly("Model", "Model 2");
    assertThat(DoubleStream.of(roc.series().get(1).y()).average().orElseThrow())
        .isCloseTo(Tables.numbers(outcome.table(), "rocAuc")[0], within(0.01));
  }

  @Test
  void rowsThatOneModelTrainedOnAreRefused() {
    Trial trial =
        COMPARE.input(classes(4, row -> row % 2 == 0)).input(classes(4, row -> row % 2 == 1));
    assertThatThrownBy(trial::run)
        .hasMessageContaining("\"Model 2\" was trained on 60 of the test rows of \"Model\"");
  }

  @Test
  void otherRowsOrLabelsOrNoSplitAreRefused() {
    Table one = Tables.of("x, y:label, p:predicted_number, part:part", "1,1,1,test", "2,2,2,test");
    Map.of(
            "x, y:label, p:predicted_number, part:part\n1,1,1,test", "has 2 test rows",
            "x, y:label, p:predicted_number, part:part\n1,1,1,test\n2,3,2,test",
                "differ in their labels",
            "x, y:label, p:predicted_number, part:part\n1,1,1,test\n5,2,2,test",
                "different test rows",
            "x, y:label, p:predicted_number, part:part\n1,1,1,test\n2,2,,test",
                "no prediction for 1",
            "x, y:label, p:predicted_number\n1,1,1\n2,2,2", "trained on all of its rows",
            "x, y:label, p:predicted_class, part:part\n1,1,1,test", "classes and others numbers",
            "x, y:label\n1,1", "wire 2 has no predictions")
        .forEach(
            (other, message) ->
                assertThatThrownBy(COMPARE.input(one).input(Tables.of(other))::run)
                    .hasMessageContaining(message));
  }

  @Test
  void anUndefinedMetricIsRefusedWithTheChoices() {
    assertThatThrownBy(
            COMPARE.setting("metric", "rocAuc").input(classes(4, row -> row % 2 == 0))::run)
        .hasMessageContaining("Choose from: accuracy");
  }

  @Test
  void modelsGoByTheirLearnersAndOneThatWasAppliedIsNamed() {
    Outcome outcome =
        twoLines()
            .add("applied", "predict", Map.of("model", "one", "table", "roles"), "{}")
            .add("compare", "compare", Map.of("table", List.of("one", "two", "applied")), "{}")
            .outcomeOf("compare");
    assertThat(Tables.texts(outcome.table(), "model")).startsWith("Line 2", "Line");
    assertThat(outcome.notices()).singleElement().asString().contains("come from Predict");
  }

  @Test
  void crossValidatedModelsCompareOnTheirFolds() {
    JsonNode report =
        twoLines()
            .add("a", "cross-validate", Map.of("model", "one"), "{}")
            .add("b", "cross-validate", Map.of("model", "two"), "{}")
            .add("compare", "compare", Map.of("table", List.of("a", "b")), "{}")
            .outcomeOf("compare")
            .report();
    assertThat(report.get("part").asString()).isEqualTo("validation");
    assertThat(report.at("/ranking/0/rows").asInt()).isEqualTo(160);
    assertThat(report.at("/ranking/0/r2").asDouble()).isEqualTo(1);
  }
}
