package dev.opflow.evaluate;

import dev.opflow.prepare.fitting.Moments;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.Map;

/**
 * Sums over the residuals, which are the actual less the predicted numbers.
 *
 * @param actuals without their least and greatest
 * @param least the least residual
 * @param relative the sum of |y − p| / |y| where y is not 0
 * @param symmetric the sum of 2 |y − p| / (|y| + |p|) where not both are 0
 */
record Errors(
    Moments actuals,
    double least,
    double greatest,
    double absolute,
    double squared,
    double relative,
    double symmetric,
    long zeroActuals,
    long zeroPairs) {

  /** A difference of sums that is this much smaller than they are is only their rounding. */
  private static final double ROUNDING = 1e-12;

  // The places in the plain sums of some rows, which add up.
  private static final int ROWS = 0;
  private static final int DISTANCES = 1;
  private static final int SQUARES = 2;
  private static final int ABSOLUTE = 3;
  private static final int SQUARED = 4;
  private static final int RELATIVE = 5;
  private static final int SYMMETRIC = 6;
  private static final int ZERO_ACTUALS = 7;

  /** The number of plain sums. */
  static final int SUMS = 8;

  /** Distances are taken from the first actual value, so a large offset costs no digits. */
  static Errors of(double[] actual, double[] predicted) {
    double origin = actual.length == 0 ? 0 : actual[0];
    double least = Double.POSITIVE_INFINITY;
    double greatest = Double.NEGATIVE_INFINITY;
    double distances = 0;
    double squares = 0;
    double absolute = 0;
    double squared = 0;
    double relative = 0;
    double symmetric = 0;
    long zeroActuals = 0;
    long zeroPairs = 0;
    for (int row = 0; row < actual.length; row++) {
      double residual = actual[row] - predicted[row];
      if (residual < least) {
        least = residual;
      }
      if (residual > greatest) {
        greatest = residual;
      }
      distances += actual[row] - origin;
      squares += (actual[row] - origin) * (actual[row] - origin);
      double error = Math.abs(residual);
      absolute += error;
      squared += error * error;
      symmetric += symmetric(actual[row], predicted[row]);
      if (actual[row] == 0) {
        zeroActuals++;
        zeroPairs += predicted[row] == 0 ? 1 : 0;
      } else {
        relative += error / Math.abs(actual[row]);
      }
    }
    Moments actuals = moments(actual.length, origin, distances, squares);
    return new Errors(
        actuals, least, greatest, absolute, squared, relative, symmetric, zeroActuals, zeroPairs);
  }

  /** The errors of predicting one number for every row. */
  static Errors ofAlways(double[] actual, double constant) {
    double[] same = new double[actual.length];
    Arrays.fill(same, constant);
    return of(actual, same);
  }

  /** Adds a row to plain sums, in which the actual values are measured from the origin. */
  static void addTo(double[] sums, double origin, double actual, double predicted) {
    double error = Math.abs(actual - predicted);
    sums[ROWS]++;
    sums[DISTANCES] += actual - origin;
    sums[SQUARES] += (actual - origin) * (actual - origin);
    sums[ABSOLUTE] += error;
    sums[SQUARED] += error * error;
    sums[SYMMETRIC] += symmetric(actual, predicted);
    if (actual == 0) {
      sums[ZERO_ACTUALS]++;
    } else {
      sums[RELATIVE] += error / Math.abs(actual);
    }
  }

  /** As much of the errors as the {@link #figures} need, from {@link #addTo plain sums}. */
  static Errors ofSums(double[] sums) {
    Moments actuals = moments((long) sums[ROWS], 0, sums[DISTANCES], sums[SQUARES]);
    return new Errors(
        actuals,
        0,
        0,
        sums[ABSOLUTE],
        sums[SQUARED],
        sums[RELATIVE],
        sums[SYMMETRIC],
        (long) sums[ZERO_ACTUALS],
        0);
  }

  private static double symmetric(double actual, double predicted) {
    double size = Math.abs(actual) + Math.abs(predicted);
    return size == 0 ? 0 : 2 * Math.abs(actual - predicted) / size;
  }

  private static Moments moments(long count, double origin, double distances, double squares) {
    double offset = distances / count;
    double spread = squares - distances * offset;
    return new Moments(
        count, origin + offset, spread > ROUNDING * squares ? spread : 0, Double.NaN, Double.NaN);
  }

  Errors merge(Errors other) {
    return new Errors(
        actuals.merge(other.actuals),
        Math.min(least, other.least),
        Math.max(greatest, other.greatest),
        absolute + other.absolute,
        squared + other.squared,
        relative + other.relative,
        symmetric + other.symmetric,
        zeroActuals + other.zeroActuals,
        zeroPairs + other.zeroPairs);
  }

  long rows() {
    return actuals.count();
  }

  Map<Measure, Double> figures() {
    Map<Measure, Double> figures = new EnumMap<>(Measure.class);
    figures.put(Measure.ROWS, (double) rows());
    figures.put(Measure.R2, actuals.squares() > 0 ? 1 - squared / actuals.squares() : Double.NaN);
    figures.put(Measure.MAE, absolute / rows());
    figures.put(Measure.MSE, squared / rows());
    figures.put(Measure.RMSE, Math.sqrt(squared / rows()));
    figures.put(Measure.MAPE, 100 * relative / (rows() - zeroActuals));
    figures.put(Measure.SMAPE, 100 * symmetric / rows());
    return figures;
  }
}
