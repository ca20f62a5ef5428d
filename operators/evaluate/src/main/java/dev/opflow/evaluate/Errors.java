package dev.opflow.evaluate;

import dev.opflow.prepare.fitting.Moments;
import java.util.EnumMap;
import java.util.Map;

/**
 * Sums over the residuals, which are the actual less the predicted numbers.
 *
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

  static Errors of(double[] actual, double[] predicted) {
    double least = Double.POSITIVE_INFINITY;
    double greatest = Double.NEGATIVE_INFINITY;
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
      double error = Math.abs(residual);
      absolute += error;
      squared += error * error;
      if (actual[row] == 0) {
        zeroActuals++;
      } else {
        relative += error / Math.abs(actual[row]);
      }
      if (actual[row] == 0 && predicted[row] == 0) {
        zeroPairs++;
      } else {
        symmetric += 2 * error / (Math.abs(actual[row]) + Math.abs(predicted[row]));
      }
    }
    return new Errors(
        Moments.of(actual),
        least,
        greatest,
        absolute,
        squared,
        relative,
        symmetric,
        zeroActuals,
        zeroPairs);
  }

  /** The inverse of {@link #sums}, as far as the {@link #figures} need it. */
  static Errors ofSums(double[] sums) {
    double squares = sums[2] - sums[1] * sums[1] / sums[0];
    Moments actuals =
        new Moments((long) sums[0], 0, squares > ROUNDING * sums[2] ? squares : 0, 0, 0);
    return new Errors(actuals, 0, 0, sums[3], sums[4], sums[5], sums[6], (long) sums[7], 0);
  }

  /** Plain sums, which add up over rows. The actual values are measured from the origin. */
  double[] sums(double origin) {
    double offset = rows() == 0 ? 0 : actuals.mean() - origin;
    double distances = rows() * offset;
    double squares = actuals.squares() + distances * offset;
    return new double[] {
      (double) rows(),
      distances,
      squares,
      absolute,
      squared,
      relative,
      symmetric,
      (double) zeroActuals
    };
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
