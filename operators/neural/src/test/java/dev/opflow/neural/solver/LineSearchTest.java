package dev.opflow.neural.solver;

import static org.assertj.core.api.Assertions.assertThat;

import dev.opflow.neural.solver.LineSearch.Point;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LineSearchTest {
  /** The first test function of Moré and Thuente (1994), −t / (t² + 2). */
  private static Point valley(double t) {
    return new Point(t, -t / (t * t + 2), (t * t - 2) / Math.pow(t * t + 2, 2));
  }

  @ParameterizedTest
  @ValueSource(doubles = {1e-6, 1e-3, 1, 1e3, 1e6})
  void meetsTheStrongWolfeConditionsFromAnyFirstStep(double firstStep) {
    Point origin = valley(0);
    Point found = LineSearch.search(LineSearchTest::valley, origin, firstStep);

    assertThat(found.value())
        .isLessThan(LineSearch.SUFFICIENT_DECREASE * found.step() * origin.slope());
    assertThat(Math.abs(found.slope())).isLessThanOrEqualTo(-LineSearch.CURVATURE * origin.slope());
  }

  @Test
  void backsAwayFromAnOverflow() {
    Point found =
        LineSearch.search(
            t -> t > 3 ? new Point(t, Double.NaN, Double.NaN) : valley(t), valley(0), 100);
    assertThat(found.value()).isNegative();
  }

  @Test
  void staysPutWhereNothingIsLower() {
    assertThat(LineSearch.search(t -> new Point(t, t, 1), new Point(0, 0, -1), 1).step()).isZero();
  }
}
