package dev.opflow.api.model;

import static dev.opflow.api.Samples.numbers;
import static dev.opflow.api.Samples.table;
import static dev.opflow.api.Samples.withRole;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.opflow.api.Fitting;
import dev.opflow.api.ProblemException;
import dev.opflow.api.Samples.Sum;
import dev.opflow.api.Samples.Times;
import dev.opflow.api.Workers;
import dev.opflow.api.table.Batch;
import dev.opflow.api.table.Column;
import dev.opflow.api.table.ColumnType;
import dev.opflow.api.table.Longs;
import dev.opflow.api.table.Numbers;
import dev.opflow.api.table.Role;
import dev.opflow.api.table.Table;
import dev.opflow.api.table.Texts;
import java.util.List;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class ModelTest {
  private final Table raw =
      withRole(
          table("a", Longs.of(1, 2), "b", Numbers.of(10, 20), "y", Numbers.of(0, 0)),
          "y",
          Role.LABEL);
  private final Table halfPrepared = raw.mapFitted(new Times("a", 100));
  private final Table prepared = halfPrepared.map(Sum.of("s", "a", "b"));
  private final Model model =
      new Model(
          new Signature(
              Task.NUMBERS, raw.schema().column("y"), List.of(prepared.schema().column("s"))),
          new Classes(ColumnType.NUMBER, List.of()),
          new FirstFeature());

  record FirstFeature() implements Predictor {
    @Override
    public double[][] predict(Batch features) {
      return new double[][] {features.values(features.names().getFirst()).numbers()};
    }
  }

  record Even() implements Predictor {
    @Override
    public double[][] predict(Batch features) {
      return new double[][] {{0.25, 0.5}, {0.75, 0.5}};
    }
  }

  @Test
  void aPredictorGetsTheWorkersOfTheTable() {
    record Threads() implements Predictor {
      @Override
      public double[][] predict(Batch features) {
        return new double[][] {{0, 0}};
      }

      @Override
      public double[][] predict(Batch features, Workers workers) {
        return new double[][] {{workers.threads(), workers.threads()}};
      }
    }
    Table scored = new Model(model.signature(), model.classes(), new Threads()).score(raw);
    assertThat(numbers(scored, "prediction")).containsExactly(1, 1);
  }

  @Test
  void rawAndPreparedRowsGetTheSameAnswer() {
    for (Table table : List.of(raw, halfPrepared, prepared)) {
      assertThat(numbers(model.score(table), "prediction")).containsExactly(110, 220);
    }
  }

  @Test
  void columnsMatchByNameAndTakeFractionsAndNumbersAsText() {
    Table rows = table("b", Texts.of("7"), "prediction", Texts.of("mine"), "a", Numbers.of(0.5));
    Table scored = model.score(rows);
    assertThat(scored.schema().names()).containsExactly("b", "prediction", "a", "prediction_1");
    assertThat(numbers(scored, "prediction_1")).containsExactly(57);
  }

  @Test
  void absentAndUnreadableColumnsAreNamed() {
    assertThatThrownBy(() -> model.score(table("z", Longs.of(1))))
        .hasMessageContaining("\"a\", \"b\"");
    assertThatThrownBy(() -> model.score(table("a", Longs.of(1), "b", Texts.of("heavy"))))
        .hasMessageContainingAll("\"b\"", "heavy");
  }

  @Test
  void aColumnThatWasFittedOtherwiseIsRefusedRatherThanPreparedTwice() {
    assertThatThrownBy(() -> model.score(raw.mapFitted(new Times("a", 99))))
        .isInstanceOf(ProblemException.class)
        .hasMessageContaining("\"a\"");
  }

  @Test
  void classesSortByValueAndKeepTheLabelsType() {
    Classes classes = Classes.sorted(ColumnType.INTEGER, List.of("10", "9"));
    Signature signature =
        new Signature(
            Task.CLASSES, Column.of("k", ColumnType.INTEGER), List.of(raw.schema().column("a")));
    Table scored = new Model(signature, classes, new Even()).score(raw);
    assertThat(scored.schema().names())
        .endsWith("prediction", "confidence", "probability_9", "probability_10");
    assertThat(((Longs) scored.whole().values("prediction")).longs()).containsExactly(10, 9);
  }

  @Test
  void trainingSeesNoTestRowNoSkippedRowAndNoRowWithoutALabel() {
    Table table =
        table(
            "x", Longs.of(1, 2, 3, 4, 5, 6),
            "y", Numbers.of(1, Double.NaN, 1, 1, 1, 1),
            "part", Texts.of("train", "train", "test", "validation", "train", "train"),
            "mark", Texts.of(null, null, null, null, "skipped", "added"));
    Table marked =
        withRole(
            withRole(withRole(table, "y", Role.LABEL), "part", Role.PART), "mark", Role.SAMPLING);
    Training training = Training.of(Task.NUMBERS, marked, Fitting.SILENT);
    assertThat(training.allRows().values("x").numbers()).containsExactly(1, 6);
    assertThat(numbers(training.rows(), "x")).containsExactly(1);
    assertThat(numbers(training.validation(), "x")).containsExactly(4);
  }

  @Test
  void idLikeTextIsLeftOutButNeverANumber() {
    Longs serial = Longs.of(LongStream.range(0, 30).toArray());
    Table table =
        withRole(table("id", Texts.from(serial), "n", serial, "y", serial), "y", Role.LABEL);
    assertThat(Training.of(Task.NUMBERS, table, Fitting.SILENT).signature().features())
        .extracting(Column::name)
        .containsExactly("n");
  }
}
