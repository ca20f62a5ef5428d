package dev.opflow.evaluate.explain;

import static dev.opflow.testkit.Tables.numbers;
import static dev.opflow.testkit.Tables.texts;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.opflow.api.Workers;
import dev.opflow.api.table.Table;
import dev.opflow.engine.run.RunOutcome;
import dev.opflow.evaluate.ToyFlow;
import dev.opflow.evaluate.Toys;
import dev.opflow.testkit.OperatorContract;
import dev.opflow.testkit.Outcome;
import dev.opflow.testkit.Tables;
import dev.opflow.testkit.Trial;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;

class ImportanceTest implements OperatorContract {
  /** The label is 2a + b + the word's length. The deviations are 3, 4 and 1. */
  private static final Table ROWS =
      Toys.rows(
          "noise, a, b, word, y:label",
          4_000,
          row -> {
            int a = row % 2 * 6;
            int b = row / 2 % 2 * 8;
            String word = row / 4 % 2 == 0 ? "x" : "xyz";
            return "%d,%d.0,%d,%s,%d".formatted(row, a, b, word, 2 * a + b + word.length());
          });

  private static Trial importance(Table rows) {
    return Trial.of(new Importance()).input(Trial.of(new Toys.Line()).input(rows));
  }

  private static ToyFlow scaled() {
    return new ToyFlow(ROWS)
        .then("split", "split", "{}")
        .then("scale", "scale", "{}")
        .then("learn", "line", "{}");
  }

  @Override
  public List<Trial> examples(Path folder) {
    Table few = Table.of(ROWS.schema(), List.of(ROWS.whole().slice(0, 40)), Workers.SERIAL);
    return List.of(
        importance(few).input(few).setting("maxRows", 20),
        importance(few).setting("method", "gradient"));
  }

  @Test
  void shufflingATermAddsTwiceItsVarianceToTheSquaredError() {
    Table table = importance(ROWS).setting("metric", "mse").run().table();
    assertThat(texts(table, "feature")).containsExactly("a", "b", "word", "noise");
    double[] found = numbers(table, "importance");
    assertThat(new double[] {found[0] / 72, found[1] / 32, found[2] / 2, found[3] + 1})
        .containsExactly(new double[] {1, 1, 1, 1}, within(0.03));
    assertThat(numbers(table, "deviation")[0]).isBetween(0.01, 3.0);
  }

  @Test
  void aGradientIsTheSlopeTimesTheDeviation() {
    Table table = importance(ROWS).setting("method", "gradient").run().table();
    assertThat(numbers(table, "importance"))
        .containsExactly(new double[] {6, 4, 1, 0}, within(0.05));
  }

  @Test
  void aGradientGoesThroughTheFittedSteps() {
    Table table =
        scaled().study("importance", "{method: 'gradient'}").outcomeOf("importance").table();
    assertThat(Arrays.copyOf(numbers(table, "importance"), 1))
        .containsExactly(new double[] {2}, within(0.02));
  }

  @Test
  void preparedRowsGiveTheSameResultAsRawOnesOrNone() {
    RunOutcome run =
        scaled()
            .study("importance", "{}")
            .add("raw", "importance", Map.of("model", "learn", "table", "split"), "{}")
            .add("prepared", "importance", Map.of("model", "learn", "table", "learn"), "{}")
            .run();
    List<String> expected = Tables.lines(ToyFlow.outcomeOf(run, "raw").table());
    assertThat(Tables.lines(ToyFlow.outcomeOf(run, "prepared").table())).isEqualTo(expected);
    assertThat(Tables.lines(ToyFlow.outcomeOf(run, "importance").table())).isEqualTo(expected);
  }

  @Test
  void otherRowsThatAreAlreadyPreparedAreRefused() {
    RunOutcome run =
        scaled()
            .then("other", "reverse", "{}")
            .add("why", "importance", Map.of("model", "learn", "table", "other"), "{}")
            .run();
    assertThat(run.problems().getFirst().message()).contains("already prepared");
  }

  @Test
  void whatWasOnlyMemorisedDoesNotCountOnHeldOutRows() {
    SplittableRandom random = new SplittableRandom(1);
    Table noise = Toys.rows("a, y:label", 400, row -> random.nextDouble() + ",c" + row % 2);
    ToyFlow split =
        new ToyFlow(noise).then("split", "split", "{test: 0.5}").then("learn", "near", "{}");
    Outcome heldOut = split.study("importance", "{metric: 'accuracy'}").outcomeOf("importance");
    assertThat(numbers(heldOut.table(), "importance")[0]).isBetween(-0.12, 0.12);
    assertThat(heldOut.notices()).isEmpty();

    Outcome all =
        new ToyFlow(noise)
            .then("learn", "near", "{}")
            .study("importance", "{metric: 'accuracy'}")
            .outcomeOf("importance");
    assertThat(numbers(all.table(), "importance")[0]).isGreaterThan(0.4);
    assertThat(all.notices()).singleElement().asString().contains("No rows are held out");
  }

  @Test
  void whatAModelCannotGiveIsRefusedByName() {
    Table rows = Tables.of("a, y:label", "0,p", "1,q", "2,r");
    Trial trial = Trial.of(new Importance()).input(Trial.of(new Toys.Near()).input(rows));
    assertThatThrownBy(trial.setting("method", "gradient")::run)
        .hasMessageContaining("no gradient");
    assertThatThrownBy(trial.setting("metric", "f1")::run)
        .hasMessageContaining("3 classes")
        .hasMessageContaining("f1Macro");
    assertThatThrownBy(trial.input(Tables.of("a", "1", "2"))::run)
        .hasMessageContaining("label \"y\"");
  }
}
