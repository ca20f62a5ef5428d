package dev.opflow.evaluate;

import dev.opflow.api.Workers;
import dev.opflow.prepare.fitting.Ladder;
import java.util.Arrays;
import java.util.Collection;

/**
 * How well a class's probability puts its own rows above the others. Ties count as halves.
 *
 * <p>The rows stand on steps, from the lowest probability up. Each probability that a row of the
 * class has is an odd step, and all that lies between two of those is an even one.
 *
 * @param steps the step of each row
 * @param own the number of the class's rows on each step
 * @param others the number of other rows on each step
 */
record Ranking(int[] steps, int[] own, int[] others, double ownCount, double otherCount) {
  /** So many rows are placed at a time, which keeps them in the processor's cache. */
  private static final int CHUNK = 8_192;

  /** For each step, how much a figure would rise if one row there counted twice, to first order. */
  record Pull(double[] ofOwn, double[] ofOthers) {
    double of(int step, boolean isOwn) {
      return isOwn ? ofOwn[step] : ofOthers[step];
    }
  }

  static Ranking of(int[] actual, int label, double[] probabilities, Workers workers) {
    double[] levels = levels(actual, label, probabilities);
    int[] steps = new int[actual.length];
    workers.forEach(
        Math.ceilDiv(steps.length, CHUNK),
        chunk -> place(probabilities, chunk * CHUNK, levels, steps));
    int[] own = new int[2 * levels.length + 1];
    int[] others = new int[own.length];
    int ownCount = 0;
    for (int row = 0; row < steps.length; row++) {
      int isOwn = actual[row] == label ? 1 : 0;
      own[steps[row]] += isOwn;
      others[steps[row]] += 1 - isOwn;
      ownCount += isOwn;
    }
    return new Ranking(steps, own, others, ownCount, steps.length - ownCount);
  }

  /** The mean of several classes' ROC AUC. */
  static double meanRocAuc(Collection<Ranking> rankings) {
    return rankings.stream().mapToDouble(Ranking::rocAuc).average().orElse(Double.NaN);
  }

  /** Whether there are rows on both sides. */
  boolean isContested() {
    return ownCount > 0 && otherCount > 0;
  }

  double rocAuc() {
    double wins = 0;
    double below = 0;
    for (int step = 0; step < own.length; step++) {
      wins += own[step] * (below + others[step] / 2.0);
      below += others[step];
    }
    return wins / ownCount / otherCount;
  }

  double averagePrecision() {
    double precisions = 0;
    double hits = 0;
    double called = 0;
    for (int step = own.length - 1; step >= 0; step--) {
      hits += own[step];
      called += own[step] + others[step];
      precisions += own[step] == 0 ? 0 : own[step] * hits / called;
    }
    return precisions / ownCount;
  }

  /** A row pulls by how far its own share of won pairs is from the mean (DeLong). */
  Pull pullOnRocAuc() {
    double mean = rocAuc();
    Pull pull = new Pull(new double[own.length], new double[own.length]);
    double othersBelow = 0;
    double ownAbove = ownCount;
    for (int step = 0; step < own.length; step++) {
      ownAbove -= own[step];
      pull.ofOwn[step] = ((othersBelow + others[step] / 2.0) / otherCount - mean) / ownCount;
      pull.ofOthers[step] = ((ownAbove + own[step] / 2.0) / ownCount - mean) / otherCount;
      othersBelow += others[step];
    }
    return pull;
  }

  /** A row changes the precision at its step and all below; an own row also adds a term. */
  Pull pullOnAveragePrecision() {
    double mean = averagePrecision();
    Pull pull = new Pull(new double[own.length], new double[own.length]);
    double hits = ownCount;
    double called = ownCount + otherCount;
    double gain = 0;
    double loss = 0;
    for (int step = 0; step < own.length && called > 0; step++) {
      gain += own[step] * (called - hits) / (called * called);
      loss += own[step] * hits / (called * called);
      pull.ofOwn[step] = (hits / called - mean + gain) / ownCount;
      pull.ofOthers[step] = -loss / ownCount;
      hits -= own[step];
      called -= own[step] + others[step];
    }
    return pull;
  }

  /** The different probabilities of the class's own rows, rising. */
  private static double[] levels(int[] actual, int label, double[] probabilities) {
    int count = 0;
    for (int one : actual) {
      count += one == label ? 1 : 0;
    }
    double[] levels = new double[count + 1];
    for (int row = 0, next = 0; row < actual.length; row++) {
      levels[next] = probabilities[row];
      next += actual[row] == label ? 1 : 0;
    }
    Arrays.sort(levels, 0, count);
    int distinct = 0;
    for (int index = 0; index < count && !Double.isNaN(levels[index]); index++) {
      if (distinct == 0 || levels[index] != levels[distinct - 1]) {
        levels[distinct++] = levels[index];
      }
    }
    return Arrays.copyOf(levels, distinct);
  }

  /** A missing probability ranks lowest. */
  private static void place(double[] probabilities, int start, double[] levels, int[] steps) {
    double[] chunk =
        Arrays.copyOfRange(probabilities, start, Math.min(steps.length, start + CHUNK));
    int[] places = new Ladder(levels).atOrBelow(chunk);
    for (int row = 0; row < chunk.length; row++) {
      if (places[row] > 0) {
        steps[start + row] = 2 * places[row] - (levels[places[row] - 1] == chunk[row] ? 1 : 0);
      }
    }
  }
}
