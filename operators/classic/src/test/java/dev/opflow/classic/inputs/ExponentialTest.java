package dev.opflow.classic.inputs;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;

class ExponentialTest {
  @Test
  void agreesWithStrictMathToTheLastDigits() {
    double[] numbers = new SplittableRandom(1).doubles(2_003, -700, 700).toArray();
    double[] powers = numbers.clone();
    Exponential.inPlace(powers, 1, powers.length);
    assertThat(powers[0]).isEqualTo(numbers[0]);
    for (int index = 1; index < powers.length; index++) {
      double expected = StrictMath.exp(numbers[index]);
      assertThat(powers[index]).isCloseTo(expected, within(2 * Math.ulp(expected)));
    }
  }

  @Test
  void extremesGiveZeroAndInfinity() {
    double[] numbers = {Double.NEGATIVE_INFINITY, -1e300, 0, 1e300};
    Exponential.inPlace(numbers, 0, numbers.length);
    assertThat(numbers).containsExactly(0, 0, 1, Double.POSITIVE_INFINITY);
  }
}
