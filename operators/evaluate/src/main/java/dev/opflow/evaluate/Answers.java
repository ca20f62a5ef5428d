package dev.opflow.evaluate;

import java.util.Map;
import java.util.function.Function;

/** Predictions beside the actual values, for some rows that have both. There may be no rows. */
interface Answers {
  /** The number of rows. */
  int rowCount();

  /** Every score, with NaN where one is undefined. */
  Map<Measure, Double> figures();

  /** What the {@link Bootstrap} needs in order to score any mix of these lots of rows. */
  Sums sums(Bootstrap.Lots lots);

  /** One score, or NaN if it is undefined or not one for this kind of prediction. */
  default double figure(Measure measure) {
    return figures().getOrDefault(measure, Double.NaN);
  }

  /**
   * Sums over rows, from which all scores follow.
   *
   * @param byLot the sums of each lot
   * @param figures gives the scores from the total of any lots' sums
   */
  record Sums(double[][] byLot, Function<double[], Map<Measure, Double>> figures) {}
}
