package dev.opflow.evaluate;

import dev.opflow.api.Workers;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.IntStream;

/**
 * A model's probabilities beside the actual classes.
 *
 * @param byClass an array over the rows for each class; empty for one that the model lacks
 */
record Probabilities(int[] actual, double[][] byClass) {
  /** A sure but wrong answer costs −ln of this, about 36, and not infinity. */
  private static final double FLOOR = Math.ulp(1.0);

  /** What it costs to have given the actual class this probability. */
  static double cost(double probability) {
    return -Math.log(Math.clamp(probability, FLOOR, 1 - FLOOR));
  }

  double loss(int row) {
    return cost(of(actual[row], row));
  }

  double of(int label, int row) {
    return byClass[label].length == 0 ? 0 : byClass[label][row];
  }

  double logLoss() {
    double sum = 0;
    for (int row = 0; row < actual.length; row++) {
      sum += loss(row);
    }
    return sum / actual.length;
  }

  /** By class: that of the positive one or else, of each that occurs and that the model knows. */
  SortedMap<Integer, Ranking> rankings(int positive, Workers workers) {
    boolean[] occurs = new boolean[byClass.length];
    for (int label : actual) {
      occurs[label] = true;
    }
    List<Integer> ranked =
        positive != ClassCounts.NO_CLASS
            ? List.of(positive)
            : IntStream.range(0, byClass.length)
                .filter(label -> occurs[label] && byClass[label].length > 0)
                .boxed()
                .toList();
    List<Ranking> found =
        workers.map(ranked, label -> Ranking.of(actual, label, byClass[label], workers));
    SortedMap<Integer, Ranking> rankings = new TreeMap<>();
    ranked.forEach(label -> rankings.put(label, found.get(rankings.size())));
    return rankings;
  }
}
