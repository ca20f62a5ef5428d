package dev.opflow.evaluate;

import dev.opflow.prepare.fitting.Moments;
import java.util.EnumMap;
import java.util.Map;

/**
 * Sums over the residuals, which are the actual less the predicted numbers.
 *
 * @param relative the sum of |y − p| / |y| where y is not 0
 * @param symmetric the sum of 2 |y − p| / (|y| + |p|) where not both are 0
 */
record Errors(
    Moments actuals,
    Moments residuals,
    double absolute,
    double squared,
    double relative,
    double symmetric,
    long zeroActuals,
    long zeroPairs) {

  static Errors of(double[] actual, double[] predicted) {
    double[] residuals = new double[actual.length];
    double absolute = 0;
    double squared = 0;
    double relative = 0;
    double symmetric = 0;
    long zeroActuals = 0;
    long zeroPairs = 0;
    for (int row = 0; row < actual.length; row++) {
      residuals[row] = actual[row] - predicted[row];
      double error = Math.abs(residuals[row]);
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
        Moments.of(residuals),
        absolute,
        squared,
        relative,
        symmetric,
        zeroActuals,
        zeroPairs);
  }

  Errors merge(Errors other) {
    return new Errors(
        actuals.merge(other.actuals),
        residuals.merge(other.residuals),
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
