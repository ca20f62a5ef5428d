package dev.opflow.prepare.numbers;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.opflow.prepare.Samples;
import dev.opflow.testkit.OperatorContract;
import dev.opflow.testkit.Trial;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;

/** The expected values are those of scikit-learn's QuantileTransformer. */
class QuantileTransformTest implements OperatorContract {
  private static final Trial TRANSFORM = Trial.of(new QuantileTransform());
  private static final Trial WITH_TIES =
      TRANSFORM.input(
          Samples.column("1, 2, 2, 2, 5, 9, 20, 100", "-3, 1, 1.5, 2, 3, 14, 100, 500"));

  @Override
  public List<Trial> examples(Path folder) {
    return Samples.variants(
        TRANSFORM.input(Samples.mixed()), "{}", "{distribution: 'normal', quantiles: 5}");
  }

  @Test
  void tiesGetTheMiddleOfTheirRanks() {
    assertThat(Samples.testNumbers(WITH_TIES, "x"))
        .containsExactly(
            new double[] {0, 0, 0.071428571, 0.285714286, 0.476190476, 0.779220779, 1, 1},
            within(1e-9));
  }

  @Test
  void fewQuantilesAreInterpolatedIntoABell() {
    assertThat(
            Samples.testNumbers(WITH_TIES.settings("{distribution: 'normal', quantiles: 4}"), "x"))
        .containsExactly(
            new double[] {
              -5.199337583,
              -5.199337583,
              -0.967421566,
              -0.430727299,
              -0.27370189,
              0.494520506,
              5.199337583,
              5.199337583
            },
            within(1e-8));
  }

  @Test
  void gapsStayAndAnEmptyColumnIsLeftAlone() {
    assertThat(
            Samples.testNumbers(
                TRANSFORM.input(Samples.column("1, , 3", ", 2")).setting("distribution", "normal"),
                "x"))
        .containsExactly(Double.NaN, 0);
    Trial empty = TRANSFORM.input(Samples.column(",", "7"));
    assertThat(Samples.testNumbers(empty, "x")).containsExactly(7);
    assertThat(empty.run().notices()).singleElement().asString().contains("\"x\"");
  }
}
