package dev.opflow.evaluate;

import dev.opflow.api.table.Shuffle;
import dev.opflow.api.table.Statistics;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.IntStream;

/**
 * Tells how much scores would differ on other rows of the same kind, by drawing the rows again with
 * replacement. Many rows are first dealt at random into a few lots, which are drawn in their place.
 * The draws are the same for every model, so that differences between models are paired.
 */
final class Bootstrap {
  private static final int DRAWS = 500;
  private static final int MAX_LOTS = 200;

  /** The chance of falling outside an interval, on each side. */
  private static final double TAIL = 0.025;

  private final Lots lots;

  /** For each lot, how often it is in each draw. */
  private final double[][] times;

  /** The lot of each row. */
  record Lots(int count, int[] ofRows) {}

  /** Where a figure lies, 95 times in 100. */
  record Interval(double low, double high) {
    static final Interval UNKNOWN = new Interval(Double.NaN, Double.NaN);

    /** From a figure's value in each draw. Draws that leave it undefined do not count. */
    static Interval of(double[] draws) {
      double[] sorted = draws.clone();
      Arrays.sort(sorted);
      int defined = sorted.length;
      while (defined > 0 && Double.isNaN(sorted[defined - 1])) {
        defined--;
      }
      sorted = Arrays.copyOf(sorted, defined);
      return new Interval(Statistics.quantile(sorted, TAIL), Statistics.quantile(sorted, 1 - TAIL));
    }
  }

  Bootstrap(int rowCount, long seed) {
    SplittableRandom random = new SplittableRandom(seed);
    lots = deal(rowCount, random);
    times = new double[lots.count()][DRAWS];
    for (int draw = 0; draw < DRAWS; draw++) {
      for (int lot : picks(lots.count(), lots.count(), random)) {
        times[lot][draw]++;
      }
    }
  }

  /** The value of each score in each draw. */
  Map<Measure, double[]> draws(Answers answers) {
    Answers.Sums sums = answers.sums(lots);
    double[][] totals = new double[sums.byLot()[0].length][DRAWS];
    for (int lot = 0; lot < lots.count(); lot++) {
      for (int sum = 0; sum < totals.length; sum++) {
        addTo(totals[sum], times[lot], sums.byLot()[lot][sum]);
      }
    }
    Map<Measure, double[]> draws = new EnumMap<>(Measure.class);
    answers.figures().keySet().forEach(measure -> draws.put(measure, new double[DRAWS]));
    draws.remove(Measure.ROWS);
    for (int draw = 0; draw < DRAWS; draw++) {
      double[] total = new double[totals.length];
      for (int sum = 0; sum < total.length; sum++) {
        total[sum] = totals[sum][draw];
      }
      Map<Measure, Double> figures = sums.figures().apply(total);
      for (Map.Entry<Measure, double[]> one : draws.entrySet()) {
        one.getValue()[draw] = figures.getOrDefault(one.getKey(), Double.NaN);
      }
    }
    return draws;
  }

  /**
   * The interval of a score. If all draws agree, as they do when every answer is right, they say
   * nothing about other rows. Accuracy then gets the exact binomial interval, and any other none.
   */
  static Interval interval(Measure measure, double[] draws, int rowCount) {
    Interval interval = Interval.of(draws);
    if (interval.high() - interval.low() > 1e-12 * Math.abs(interval.high())) {
      return interval;
    }
    if (measure != Measure.ACCURACY) {
      return Interval.UNKNOWN;
    }
    double bound = Math.pow(TAIL, 1.0 / rowCount);
    return interval.low() > 0 ? new Interval(bound, 1) : new Interval(0, 1 - bound);
  }

  private static void addTo(double[] totals, double[] times, double sum) {
    if (sum != 0) {
      for (int draw = 0; draw < totals.length; draw++) {
        totals[draw] += times[draw] * sum;
      }
    }
  }

  private static Lots deal(int rowCount, SplittableRandom random) {
    return rowCount <= MAX_LOTS
        ? new Lots(rowCount, IntStream.range(0, rowCount).toArray())
        : new Lots(MAX_LOTS, picks(rowCount, MAX_LOTS, random));
  }

  private static int[] picks(int count, int bound, SplittableRandom random) {
    int[] picks = new int[count];
    for (int pick = 0; pick < count; pick++) {
      picks[pick] = Shuffle.below(bound, random);
    }
    return picks;
  }
}
