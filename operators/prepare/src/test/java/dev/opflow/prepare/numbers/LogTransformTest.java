package dev.opflow.prepare.numbers;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.opflow.prepare.Samples;
import dev.opflow.testkit.OperatorContract;
import dev.opflow.testkit.Trial;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;

class LogTransformTest implements OperatorContract {
  private static final Trial LOG = Trial.of(new LogTransform());

  @Override
  public List<Trial> examples(Path folder) {
    return Samples.variants(LOG.input(Samples.mixed()), "{}", "{method: 'signed'}");
  }

  private static void assertGives(Trial trial, double... expected) {
    assertThat(Samples.testNumbers(trial, "x")).containsExactly(expected, within(1e-14));
  }

  @Test
  void positiveNumbersGetTheirPlainLogarithm() {
    assertGives(
        LOG.input(Samples.column("2, 50", "1, 0.5, 100, ")),
        0,
        Math.log(0.5),
        Math.log(100),
        Double.NaN);
  }

  @Test
  void aShiftMakesTheLeastTrainingValueOne() {
    assertGives(LOG.input(Samples.column("0, 9", "0, 9")), 0, Math.log(10));
    assertGives(LOG.input(Samples.column("-4, 9", "-4, 5")), 0, Math.log(10));
    assertGives(LOG.input(Samples.column("-1e20, 9", "-1e20")), 0);
  }

  @Test
  void aNewValueWithoutALogarithmCountsAsTheLeastTrainingValue() {
    assertGives(LOG.input(Samples.column("2, 50", "0, -7")), Math.log(2), Math.log(2));
  }

  @Test
  void theSignedLogarithmIsSymmetric() {
    assertGives(
        LOG.input(Samples.column("1", "-9, 0, 9")).setting("method", "signed"),
        -Math.log(10),
        0,
        Math.log(10));
  }
}
