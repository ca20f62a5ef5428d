package dev.opflow.evaluate.explore.summary;

import dev.opflow.api.Workers;
import dev.opflow.api.table.Keys;
import dev.opflow.api.table.Ordering;

/** Ranks finite numbers. */
final class Ranks {

  private Ranks() {}

  /**
   * The rank of each number, from 0. Equal ones share the mean of theirs; NaN if it is not finite.
   */
  static double[] of(double[] numbers) {
    double[] ranks = new double[numbers.length];
    Ties ties = new Ties(new long[][] {keys(numbers)}, new int[numbers.length]);
    int[] order = Ordering.of(numbers.length, ties, Workers.SERIAL);
    for (int start = 0, end; start < order.length; start = end) {
      end = Math.max(start + 1, ties.ends()[start]);
      for (int place = start; place < end; place++) {
        ranks[order[place]] = (start + end - 1.0) / 2;
      }
    }
    for (int row = 0; row < ranks.length; row++) {
      ranks[row] = Double.isFinite(numbers[row]) ? ranks[row] : Double.NaN;
    }
    return ranks;
  }

  private static long[] keys(double[] numbers) {
    long[] keys = new long[numbers.length];
    for (int row = 0; row < numbers.length; row++) {
      keys[row] = Double.isFinite(numbers[row]) ? Keys.of(numbers[row]) : Long.MAX_VALUE;
    }
    return keys;
  }

  /** Notes where each run of equal numbers ends, by the place at which it starts. */
  private record Ties(long[][] keys, int[] ends) implements Ordering.Criteria {
    @Override
    public void breakTies(int[] order, int start, int end) {
      ends[start] = end;
    }
  }
}
