package dev.opflow.evaluate.explain;

import static dev.opflow.testkit.Tables.numbers;
import static dev.opflow.testkit.Tables.texts;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.opflow.api.table.Table;
import dev.opflow.api.view.Bars;
import dev.opflow.api.view.Chart;
import dev.opflow.api.view.Regions;
import dev.opflow.api.view.RowForm;
import dev.opflow.evaluate.ToyFlow;
import dev.opflow.evaluate.Toys;
import dev.opflow.testkit.OperatorContract;
import dev.opflow.testkit.Outcome;
import dev.opflow.testkit.Tables;
import dev.opflow.testkit.Trial;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

/** The operators that ask a model about made-up rows. */
class ProbingTest implements OperatorContract {
  /** The means are 5 for a, 1 for b, and 2 for the word's length. */
  private static final Table ROWS =
      Toys.rows(
          "a:number, b, word, y:label",
          64,
          row ->
              "%d,%d,%s,%d".formatted(row % 2 * 10, row / 32 * 2, row % 4 < 2 ? "x" : "xyz", row));

  private static final Table HALVES =
      Toys.rows(
          "b:number, a:number, y:label",
          20,
          row -> "%d,%d,%s".formatted(row % 3, row, row < 10 ? "low" : "up"));
  private final Trial line = Trial.of(new Toys.Line()).input(ROWS);
  private final Trial near = Trial.of(new Toys.Near()).input(HALVES);

  @Override
  public List<Trial> examples(Path folder) {
    return Stream.of(new PartialDependence(), new DecisionBoundary(), new WhatIf())
        .flatMap(
            operator -> Stream.of(line, near).map(learner -> Trial.of(operator).input(learner)))
        .toList();
  }

  @Test
  void partialDependenceHoldsTheOtherColumnsAsTheyAre() {
    Outcome outcome =
        Trial.of(new PartialDependence()).input(line).settings("{columns: ['a', 'word']}").run();
    assertThat(Tables.lines(outcome.table()))
        .containsExactly(
            "feature,value,target,mean", "a,0,y,3", "a,10,y,23", "word,x,y,12", "word,xyz,y,14");
    assertThat(outcome.views(Chart.class).getLast().x().categories()).containsExactly("x", "xyz");
  }

  @Test
  void curvesAreInTheUsersUnitsThoughTheColumnIsScaled() {
    Table table =
        new ToyFlow(ROWS)
            .then("scale", "scale", "{}")
            .then("learn", "line", "{}")
            .study("partial-dependence", "{columns: 'a'}")
            .outcomeOf("partial-dependence")
            .table();
    assertThat(texts(table, "value")).containsExactly("0", "10");
    assertThat(numbers(table, "mean")).containsExactly(new double[] {0, 4}, within(1e-9));
  }

  @Test
  void theBoundaryLiesBetweenTheClassesOnTheColumnThatMatters() {
    Regions regions =
        Trial.of(new DecisionBoundary()).input(near).run().views(Regions.class).getFirst();
    assertThat(List.of(regions.xTitle(), regions.yTitle())).containsExactly("a", "b");
    int width = regions.x().length;
    for (int cell = 0; cell < regions.answers().length; cell++) {
      assertThat(regions.answers()[cell]).isEqualTo(regions.x()[cell % width] > 9.5 ? 1 : 0);
    }
    assertThat(regions.confidences()).containsOnly(1);
    assertThat(regions.rows().actual()).hasSize(20).startsWith(0).endsWith(1);
  }

  @Test
  void theColumnsThatMatterAreFoundAmongHundreds() {
    JsonNode report = Trial.of(new DecisionBoundary()).input(wideLine()).run().report();

    assertThat(report.valueStream().map(JsonNode::asString)).containsExactlyInAnyOrder("a", "b");
  }

  @Test
  void theFormOfAWideModelHasItsFirstColumnsAndTheStatedOnes() {
    Outcome outcome = Trial.of(new WhatIf()).input(wideLine()).settings("{row: {a: 4}}").run();

    assertThat(outcome.views(RowForm.class).getFirst().fields())
        .extracting(RowForm.RowField::name)
        .hasSize(201)
        .endsWith("x199", "a");
    assertThat(outcome.report().get("effects")).hasSize(300);
  }

  /** Of its 300 columns, only a and b matter. */
  private static Trial wideLine() {
    SplittableRandom random = new SplittableRandom(1);
    List<String> names = new ArrayList<>(IntStream.range(0, 300).mapToObj(n -> "x" + n).toList());
    names.set(77, "b");
    names.set(290, "a");
    return Trial.of(new Toys.Line())
        .input(
            Toys.rows(
                String.join(",", names) + ",y:label",
                30,
                _ ->
                    random
                        .ints(301, 0, 9)
                        .mapToObj(Integer::toString)
                        .collect(Collectors.joining(","))));
  }

  @Test
  void aTypedRowIsFilledUpWithTypicalValuesAndExplained() {
    Outcome outcome =
        Trial.of(new WhatIf()).input(line).settings("{row: {a: '7.5', b: 0.5}}").run();
    assertThat(Tables.lines(outcome.table()))
        .containsExactly("a,b,word,prediction", "7.5,0.5,x,16.5");
    Bars reasons = outcome.views(Bars.class).getFirst();
    assertThat(reasons.names()).containsExactly("a = 7.5", "word = x", "b = 0.5");
    assertThat(reasons.values()).containsExactly(5, -1, -0.5);
    assertThat(outcome.notices()).isEmpty();
  }

  @Test
  void aTypedRowIsChecked() {
    Trial whatIf = Trial.of(new WhatIf()).input(line);
    assertThatThrownBy(whatIf.settings("{row: {a: 'ten'}}")::run)
        .hasMessageContaining("\"a\"")
        .hasMessageContaining("\"ten\"");
    assertThatThrownBy(whatIf.settings("{row: {c: 1}}")::run)
        .hasMessageContaining("\"c\"")
        .hasMessageContaining("\"word\"");
    assertThat(whatIf.settings("{row: {a: 99, word: 'new'}}").run().notices())
        .satisfiesExactly(
            far -> assertThat(far).contains("0 to 10"),
            unseen -> assertThat(unseen).contains("\"new\""));
  }
}
