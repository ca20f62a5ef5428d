package dev.opflow.prepare.categories;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.opflow.api.table.Table;
import dev.opflow.prepare.Samples;
import dev.opflow.prepare.balance.Balance;
import dev.opflow.testkit.OperatorContract;
import dev.opflow.testkit.Tables;
import dev.opflow.testkit.Trial;
import java.nio.file.Path;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class EncodeTargetTest implements OperatorContract {
  private static final Trial ENCODE = Trial.of(new EncodeTarget());
  private static final Table PRICES =
      Tables.of(
          "x, y:label, part:part",
          "a, 1, train",
          "a, 2, train",
          "a, 6, train",
          "b, 10, train",
          "b, 20, train",
          "c, 3, train",
          "a, 99, test",
          "b, 99, test",
          "c, 99, test",
          "z, 99, test");

  @Override
  public List<Trial> examples(Path folder) {
    return List.of(
        ENCODE.input(Samples.mixed()),
        ENCODE.input(PRICES),
        ENCODE.input(PRICES).setting("labelIsClass", true));
  }

  @Test
  void testRowsGetWhatScikitLearnsTargetEncoderGives() {
    assertThat(Samples.testNumbers(ENCODE.input(PRICES).setting("smoothing", 2), "x"))
        .containsExactly(new double[] {4.6, 11, 5.66666667, 7}, within(1e-8));
  }

  @Test
  void eachOfSeveralClassesGetsAColumn() {
    Table table =
        Tables.of(
            "x, y:label, part:part",
            "a, p, train",
            "a, p, train",
            "a, q, train",
            "b, q, train",
            "b, r, train",
            "c, r, train",
            "a, r, test");
    Trial trial = ENCODE.input(table).setting("smoothing", 2);
    assertThat(
            Stream.of("x_p", "x_q", "x_r")
                .mapToDouble(name -> Samples.testNumbers(trial, name)[0])
                .toArray())
        .containsExactly(new double[] {0.53333333, 0.33333333, 0.13333333}, within(1e-8));
  }

  @Test
  void withAFoldForEachRowItIsTheMeanOfTheOthers() {
    // The one row of "c" gets the mean of all other rows, 39 / 5.
    assertThat(
            Tables.numbers(
                ENCODE.input(PRICES).settings("{smoothing: 0, folds: 6}").run().table(), "x"))
        .startsWith(4, 3.5, 1.5, 20, 10, 7.8);
  }

  @Test
  void noRowsOwnLabelReachesItsNumber() {
    IntFunction<double[]> encoded =
        changed ->
            Tables.numbers(
                ENCODE
                    .input(
                        Samples.lines(
                            "x, y:label",
                            30,
                            row -> "c%d, %d".formatted(row % 4, row == changed ? 1_000 : row)))
                    .run()
                    .table(),
                "x");
    double[] original = encoded.apply(-1);
    for (int row = 0; row < original.length; row++) {
      assertThat(encoded.apply(row)[row]).isEqualTo(original[row]);
    }
    assertThat(encoded.apply(0)).isNotEqualTo(original);
  }

  @Test
  void aModelUsesTheMeansOfAllTrainingRowsAndNeedsNoLabel() {
    Table table = Tables.of("x, y:label", "a, no", "a, yes", "b, no", "b, no", ", yes");
    Table encoded = ENCODE.input(table).setting("smoothing", 0).run().table();
    assertThat(Samples.replayed(encoded, Tables.of("x, other", "a, 1", "b, 1", ", 1", "new, 1")))
        .containsExactly("x", "0.5", "0", "1", "0.4");
  }

  @Test
  void needsALabelAndRefusesBalancedRows() {
    assertThatThrownBy(ENCODE.input(Tables.of("x", "a"))::run).hasMessageContaining("Set roles");
    Table balanced = Trial.of(new Balance()).input(Samples.mixed()).run().table();
    assertThatThrownBy(ENCODE.input(balanced)::run).hasMessageContaining("Put Balance after");
  }
}
