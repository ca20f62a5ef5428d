package dev.opflow.neural.solver;

import java.util.function.DoubleFunction;

/**
 * Finds a step along a line that meets the strong Wolfe conditions, by bracketing and cubic
 * interpolation (Nocedal and Wright, Numerical Optimization, section 3.5).
 */
final class LineSearch {
  static final double SUFFICIENT_DECREASE = 1e-4;
  static final double CURVATURE = 0.9;
  private static final int MAX_TRIALS = 20;

  private LineSearch() {}

  /** The value and the slope of a function, that far along the line. */
  record Point(double step, double value, double slope) {}

  /**
   * A point that meets the conditions, or else the lowest that was found, which may be the origin.
   * It is always the one that the line was last asked for.
   */
  static Point search(DoubleFunction<Point> line, Point origin, double firstStep) {
    Point low = origin;
    Point high = null;
    double step = firstStep;
    for (int trial = 0; trial < MAX_TRIALS; trial++) {
      Point point = line.apply(step);
      Point previous = low;
      boolean falls =
          point.value() <= origin.value() + SUFFICIENT_DECREASE * step * origin.slope()
              && point.value() < low.value();
      if (!falls) {
        high = point;
      } else if (Math.abs(point.slope()) <= -CURVATURE * origin.slope()) {
        return point;
      } else {
        if (point.slope() * (step - low.step()) >= 0) {
          high = low;
        }
        low = point;
      }
      if (high == null) {
        step = lowestBetween(previous, low, 2 * step, 10 * step);
      } else {
        double margin = (high.step() - low.step()) / 10;
        step = lowestBetween(low, high, low.step() + margin, high.step() - margin);
      }
    }
    return line.apply(low.step());
  }

  /**
   * The minimum of the cubic through two points, within two bounds; their middle if it has none.
   */
  private static double lowestBetween(Point a, Point b, double bound, double otherBound) {
    double d1 = a.slope() + b.slope() - 3 * (a.value() - b.value()) / (a.step() - b.step());
    double d2 = Math.copySign(Math.sqrt(d1 * d1 - a.slope() * b.slope()), b.step() - a.step());
    double lowest =
        b.step() - (b.step() - a.step()) * (b.slope() + d2 - d1) / (b.slope() - a.slope() + 2 * d2);
    return Double.isFinite(lowest)
        ? Math.clamp(lowest, Math.min(bound, otherBound), Math.max(bound, otherBound))
        : (bound + otherBound) / 2;
  }
}
