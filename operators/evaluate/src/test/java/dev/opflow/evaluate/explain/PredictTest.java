package dev.opflow.evaluate.explain;

import static dev.opflow.testkit.Tables.numbers;
import static dev.opflow.testkit.Tables.texts;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.opflow.api.Workers;
import dev.opflow.api.model.Model;
import dev.opflow.api.model.Predictor;
import dev.opflow.api.table.Batch;
import dev.opflow.api.table.Table;
import dev.opflow.evaluate.Evaluate;
import dev.opflow.evaluate.Toys;
import dev.opflow.testkit.OperatorContract;
import dev.opflow.testkit.Outcome;
import dev.opflow.testkit.Tables;
import dev.opflow.testkit.Trial;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class PredictTest implements OperatorContract {
  private static final Table TRAINING =
      Toys.rows(
          "a, b, word, y:label",
          64,
          row ->
              "%d,%d,%s,%d".formatted(row % 2 * 10, row / 32 * 2, row % 4 < 2 ? "x" : "xyz", row));
  private final Trial line = Trial.of(new Toys.Line()).input(TRAINING);
  private final Trial near =
      Trial.of(new Toys.Near()).input(Tables.of("a, y:label", "0,no", "0,no", "10,yes", "10,yes"));

  private static Trial predict(Trial learner, String... lines) {
    return Trial.of(new Predict()).input(learner).input(Tables.of(lines));
  }

  @Override
  public List<Trial> examples(Path folder) {
    return List.of(
        predict(line, "word,b,a", "x,1,2", "new,0,0.5", "xyz,2,9").setting("reasons", 2),
        predict(near, "a,y", "1,no", "9,no", "7,yes").setting("reasons", 1));
  }

  @Test
  void columnsMatchByNameAndExtraOnesPassThrough() {
    Table scored = predict(line, "note,word,b,a,prediction", "hello,xyz,1,2.5,mine").run().table();
    assertThat(Tables.lines(scored))
        .containsExactly("note,word,b,a,prediction,prediction_1", "hello,xyz,1,2.5,mine,9");
  }

  @Test
  void anAbsentColumnIsNamed() {
    assertThat(predict(line, "word,a", "x,1").plan().problems().getFirst())
        .hasMessageContaining("\"b\"");
    assertThatThrownBy(() -> predict(line, "b,a", "1,1").run()).hasMessageContaining("\"word\"");
  }

  @Test
  void anUnseenCategoryIsScoredAndReported() {
    Outcome outcome = predict(line, "word,b,a", "x,0,0", "other,0,0", "other,1,0").run();
    assertThat(numbers(outcome.table(), "prediction")).containsExactly(1, 5, 6);
    assertThat(outcome.notices())
        .singleElement()
        .asString()
        .contains("2 rows", "\"word\"", "\"other\"");
  }

  @Test
  void newRowsThatHaveTheLabelCanBeEvaluated() {
    Table scored = predict(near, "a,y", "1,no", "9,no").run().table();
    assertThat(Trial.of(new Evaluate()).input(scored).run().report().at("/all/accuracy").asDouble())
        .isEqualTo(0.5);
  }

  @Test
  void theReasonsOfASumAreItsTermsLessTheirMeans() {
    // In training, a has the mean 5, b the mean 1, and a word two letters.
    Table scored =
        predict(line, "word,b,a", "xyz,-3,6", "x,1,5").setting("reasons", 2).run().table();
    assertThat(texts(scored, "reason_1")).containsExactly("b", "word");
    assertThat(numbers(scored, "reason_1_effect")).containsExactly(-4, -1);
    assertThat(texts(scored, "reason_2")).containsExactly("a", null);
    assertThat(numbers(scored, "reason_2_effect")[0]).isEqualTo(2);
  }

  @Test
  void aReasonForAClassSpeaksForTheClassThatIsPredicted() {
    Table scored = predict(near, "a", "1", "9").setting("reasons", 1).run().table();
    assertThat(numbers(scored, "reason_1_effect")).containsExactly(0.5, 0.5);
  }

  @Test
  void theReasonsOfAProductShareItAndAddUp() {
    // In training, both factors are always 0, so each is worth half of any product.
    Table rows = Tables.of("a, b, y:label", "0,0,1", "0,0,2");
    Model learned = Trial.of(new Toys.Line()).input(rows).run().model();
    Model product =
        new Model(learned.signature(), learned.classes(), new Product())
            .withInputs(learned.inputs());

    double[][] effects =
        new Reasons(new Probe(product, Workers.SERIAL)).effects(Tables.of("a, b", "3,4").whole());

    assertThat(effects[0]).containsExactly(6, 6);
  }

  record Product() implements Predictor {
    @Override
    public double[][] predict(Batch features) {
      double[] a = features.values("a").numbers();
      double[] b = features.values("b").numbers();
      return new double[][] {
        IntStream.range(0, a.length).mapToDouble(row -> a[row] * b[row]).toArray()
      };
    }
  }
}
