package dev.opflow.learning.encoding;

import java.util.List;

/** The mean and the population deviation of the finite numbers of a column; 0 if it has none. */
record Moments(double mean, double deviation, boolean hasGaps) {
  /** The result does not depend on where the column is cut into pieces. */
  static Moments of(List<double[]> pieces) {
    long count = 0;
    double least = Double.POSITIVE_INFINITY;
    double greatest = Double.NEGATIVE_INFINITY;
    boolean hasGaps = false;
    double sum = 0;
    for (double[] piece : pieces) {
      for (double number : piece) {
        if (Double.isFinite(number)) {
          count++;
          sum += number * 0x1p-32; // So scaled, no sum of finite numbers overflows.
          least = number < least ? number : least;
          greatest = number > greatest ? number : greatest;
        } else {
          hasGaps = true;
        }
      }
    }
    if (least >= greatest) {
      return new Moments(count == 0 ? 0 : least, 0, hasGaps);
    }
    double mean = sum / count * 0x1p32;
    double unit = greatest / 2 - least / 2;
    return new Moments(mean, unit * Math.sqrt(squares(pieces, mean, 1 / unit) / count), hasGaps);
  }

  private static double squares(List<double[]> pieces, double mean, double factor) {
    double squares = 0;
    for (double[] piece : pieces) {
      for (double number : piece) {
        if (Double.isFinite(number)) {
          double distance = number * factor - mean * factor;
          squares += distance * distance;
        }
      }
    }
    return squares;
  }
}
