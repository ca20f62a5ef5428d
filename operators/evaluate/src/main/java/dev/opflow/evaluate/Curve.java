package dev.opflow.evaluate;

import dev.opflow.api.view.Chart;
import dev.opflow.prepare.fitting.Ladder;
import java.util.Arrays;
import java.util.List;

/** Points, in the order in which a line joins them. */
record Curve(double[] x, double[] y) {
  static final Curve DIAGONAL = new Curve(new double[] {0, 1}, new double[] {0, 1});

  private static final int STEPS_OF_A_MEAN = 200;

  /** The mean height of curves whose x rises from 0 to 1. They start together. */
  static Curve mean(List<Curve> curves) {
    if (curves.size() == 1) {
      return curves.getFirst();
    }
    // The first two points are both at 0, since curves may start with a vertical rise.
    double[] x = new double[STEPS_OF_A_MEAN + 2];
    double[] y = new double[x.length];
    Arrays.setAll(x, point -> Math.max(0, point - 1.0) / STEPS_OF_A_MEAN);
    for (Curve curve : curves) {
      int[] passed = new Ladder(curve.x).atOrBelow(x);
      for (int point = 0; point < x.length; point++) {
        y[point] += (point == 0 ? curve.y[0] : curve.at(x[point], passed[point])) / curves.size();
      }
    }
    return new Curve(x, y);
  }

  Chart.Series series(String name, Chart.Mark mark) {
    return new Chart.Series(name, mark, x, y);
  }

  private double at(double position, int next) {
    if (next == x.length) {
      return y[next - 1];
    }
    double share = (position - x[next - 1]) / (x[next] - x[next - 1]);
    return y[next - 1] + share * (y[next] - y[next - 1]);
  }
}
