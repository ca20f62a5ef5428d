package dev.opflow.evaluate.tuning;

import static dev.opflow.testkit.Tables.numbers;
import static dev.opflow.testkit.Tables.texts;
import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.opflow.api.table.Batch;
import dev.opflow.api.table.Part;
import dev.opflow.api.table.Table;
import dev.opflow.api.table.Values;
import dev.opflow.engine.run.RunOutcome;
import dev.opflow.evaluate.Evaluate;
import dev.opflow.evaluate.ToyFlow;
import dev.opflow.evaluate.Toys;
import dev.opflow.testkit.OperatorContract;
import dev.opflow.testkit.Outcome;
import dev.opflow.testkit.Trial;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class CrossValidateTest implements OperatorContract {
  private static final String NODE = "cross-validate";

  /** One row in five is of the rare class. Each customer has three rows, and each day two. */
  private static final Table ROWS =
      Toys.rows(
          "id:ignored, customer:ignored, day:ignored, a, y:label",
          100,
          row ->
              "%d,c%d,%d,%d,%s"
                  .formatted(
                      row,
                      row / 3,
                      (99 - row) / 2,
                      row * 37 % 100,
                      row % 5 == 0 ? "rare" : "usual"));

  private static List<Double> column(Batch rows, String name) {
    return DoubleStream.of(rows.values(name).numbers()).boxed().toList();
  }

  private static Map<Double, List<String>> byFold(Table table, String column) {
    double[] folds = numbers(table, "fold");
    Values cells = table.whole().values(column);
    return IntStream.range(0, folds.length)
        .boxed()
        .collect(
            Collectors.groupingBy(
                row -> folds[row],
                Collectors.mapping(row -> requireNonNull(cells.text(row)), Collectors.toList())));
  }

  @Override
  public List<Trial> examples(Path folder) {
    Table numbers = Toys.rows("a, y:label", 12, row -> row + "," + row * row);
    return List.of(
        Trial.of(new CrossValidate()).input(Trial.of(new Toys.Near()).input(ROWS)),
        Trial.of(new CrossValidate())
            .input(Trial.of(new Toys.Line()).input(numbers))
            .setting("folds", 3));
  }

  @Test
  void everyRowIsPredictedOnceInItsOrderAndFoldsAreStratified() {
    Outcome outcome =
        new ToyFlow(ROWS)
            .then("scale", "scale", "{}")
            .then("learn", "near", "{}")
            .study(NODE, "{}")
            .outcomeOf(NODE);
    assertThat(outcome.table().schema().names())
        .containsExactly(
            "id",
            "customer",
            "day",
            "a",
            "y",
            "part",
            "fold",
            "prediction",
            "confidence",
            "probability_rare",
            "probability_usual");
    assertThat(texts(outcome.table(), "a")).isEqualTo(texts(ROWS, "a"));
    assertThat(byFold(outcome.table(), "y").values())
        .hasSize(5)
        .allSatisfy(labels -> assertThat(labels).hasSize(20).filteredOn("rare"::equals).hasSize(4));
    JsonNode pooled = Trial.of(new Evaluate()).input(outcome.table()).run().report();
    assertThat(outcome.report().at("/mean/accuracy").asDouble())
        .isCloseTo(pooled.at("/validation/accuracy").asDouble(), within(1e-12))
        .isLessThan(0.9);
  }

  @Test
  void preparationIsFittedInEachFoldAndTestRowsTakeNoPart() {
    ToyFlow flow =
        new ToyFlow(ROWS)
            .then("split", "split", "{validation: 0.2}")
            .then("scale", "scale", "{}")
            .then("learn", "near", "{}")
            .study(NODE, "{folds: 4}");
    RunOutcome run = flow.run();
    List<Double> testRows =
        column(ToyFlow.outcomeOf(run, "split").table().part(Part.TEST).whole(), "id");
    assertThat(flow.near.trainings.stream().skip(1))
        .hasSize(4)
        .allSatisfy(
            rows -> {
              assertThat(column(rows, "id")).hasSize(60).doesNotContainAnyElementsOf(testRows);
              assertThat(DoubleStream.of(rows.values("a").numbers()).sum())
                  .isCloseTo(0, within(1e-9));
            });
    assertThat(column(ToyFlow.outcomeOf(run, NODE).table().whole(), "id"))
        .hasSize(80)
        .doesNotContainAnyElementsOf(testRows);
  }

  @Test
  void aGroupStaysInOneFold() {
    Table table =
        new ToyFlow(ROWS)
            .then("split", "split", "{group: 'customer'}")
            .then("learn", "near", "{}")
            .study(NODE, "{}")
            .outcomeOf(NODE)
            .table();
    assertThat(
            byFold(table, "customer").values().stream()
                .flatMap(customers -> customers.stream().distinct()))
        .doesNotHaveDuplicates();
    assertThat(byFold(table, "y").values())
        .hasSize(5)
        .allSatisfy(labels -> assertThat(labels).hasSizeBetween(12, 21).contains("rare"));
  }

  @Test
  void inTimeOrderOnlyThePastTrains() {
    ToyFlow flow =
        new ToyFlow(ROWS)
            .then("split", "split", "{time: 'day'}")
            .then("learn", "near", "{}")
            .study(NODE, "{folds: 3}");
    Table table = flow.outcomeOf(NODE).table();
    assertThat(
            flow.near.trainings.stream().skip(1).map(rows -> Collections.max(column(rows, "day"))))
        .containsExactlyInAnyOrder(9.0, 19.0, 29.0);
    byFold(table, "day")
        .forEach(
            (fold, days) ->
                assertThat(days)
                    .hasSize(20)
                    .allMatch(day -> Integer.parseInt(day) / 10 == fold.intValue()));
  }

  @Test
  void aChainThatReordersRowsKeepsEachPredictionWithItsRow() {
    Table rows = Toys.rows("a, y:label", 10, row -> row + "," + row);
    Table table =
        new ToyFlow(rows)
            .then("split", "split", "{test: 0}")
            .then("sort", "reverse", "{}")
            .then("learn", "line", "{}")
            .study(NODE, "{folds: 2}")
            .outcomeOf(NODE)
            .table();
    assertThat(numbers(table, "prediction"))
        .hasSize(10)
        .isEqualTo(DoubleStream.of(numbers(table, "a")).map(a -> 2 * a).toArray());
  }

  @Test
  void aClassThatAFoldNeverSawHasNoProbabilityThere() {
    Table rows =
        Toys.rows("a, y:label", 13, row -> row + "," + (row == 12 ? "lone" : "c" + row % 2));
    Outcome outcome =
        new ToyFlow(rows).then("learn", "near", "{}").study(NODE, "{folds: 3}").outcomeOf(NODE);
    assertThat(numbers(outcome.table(), "probability_lone")[12]).isZero();
    assertThat(outcome.notices()).anyMatch(notice -> notice.contains("\"lone\""));
  }

  @Test
  void theFoldsOfATunedModelAreEachTunedOnTheirOwnRows() {
    ToyFlow flow =
        new ToyFlow(ROWS)
            .then("learn", "near", "{}")
            .study("tune", "{space: {'learn.votes': [1, 9]}, folds: 2}")
            .add(NODE, NODE, Map.of("model", "tune"), "{folds: 2}");
    assertThat(flow.outcomeOf(NODE).table().rowCount()).isEqualTo(100);
    assertThat(flow.near.trainings).filteredOn(rows -> rows.rowCount() == 25).hasSize(8);
  }

  @Test
  void tooManyFoldsAreRefused() {
    RunOutcome run =
        new ToyFlow(ROWS)
            .then("split", "split", "{group: 'customer'}")
            .then("learn", "near", "{}")
            .study(NODE, "{folds: 50}")
            .run();
    assertThat(run.problems().getFirst().message()).contains("50 folds", "groups of \"customer\"");
  }
}
