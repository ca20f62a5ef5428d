package dev.opflow.api.model;

import java.util.Arrays;

/**
 * Describes a column's numbers without giving away any row's own. A value that few rows have, such
 * as the highest salary or an account number, is rounded.
 */
final class Percentiles {
  /** A value that this many rows share says little about any of them. */
  static final int CROWD = 5;

  /** Percentiles are taken from a sample of this many rows. */
  static final int SAMPLED_ROWS = 2_000;

  private static final int COUNT = 101;

  /** Rounding leaves the fifth of the values around each from this many steps to ten times that. */
  private static final int STEPS = 30;

  private Percentiles() {}

  /** From the least finite number to the greatest; none if there are no such numbers. */
  static double[] of(double[] numbers) {
    double[] sorted = new double[numbers.length];
    int count = 0;
    for (double number : numbers) {
      if (Double.isFinite(number)) {
        sorted[count++] = number;
      }
    }
    sorted = Arrays.copyOf(sorted, count);
    Arrays.sort(sorted);
    double[] percentiles = new double[count == 0 ? 0 : COUNT];
    for (int index = 0; index < percentiles.length; index++) {
      int place = (int) Math.round(index * (count - 1.0) / (COUNT - 1));
      percentiles[index] = isCommon(sorted, place) ? sorted[place] : rounded(sorted, place);
    }
    Arrays.sort(percentiles);
    return percentiles;
  }

  private static boolean isCommon(double[] sorted, int place) {
    for (int first = Math.max(0, place - CROWD + 1); first <= place; first++) {
      if (first + CROWD <= sorted.length && sorted[first] == sorted[first + CROWD - 1]) {
        return true;
      }
    }
    return false;
  }

  private static double rounded(double[] sorted, int place) {
    int reach = Math.max(1, sorted.length / 10);
    double span =
        sorted[Math.min(sorted.length - 1, place + reach)] - sorted[Math.max(0, place - reach)];
    if (span == 0 || Double.isInfinite(span)) {
      return sorted[place];
    }
    int decimals = -(int) Math.floor(Math.log10(span) - Math.log10(STEPS));
    // Powers of ten are exact up to 10²², and their inverses are not, so those are never formed.
    double power = Math.pow(10, Math.abs(decimals));
    double rounded =
        decimals < 0
            ? halfUp(sorted[place] / power) * power
            : halfUp(sorted[place] * power) / power;
    return Double.isFinite(rounded) ? rounded : sorted[place];
  }

  /** Halves go away from zero, and adding 0 turns −0 into 0. */
  private static double halfUp(double number) {
    return Math.copySign(Math.floor(Math.abs(number) + 0.5), number) + 0.0;
  }
}
