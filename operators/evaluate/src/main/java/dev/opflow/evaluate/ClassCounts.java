package dev.opflow.evaluate;

import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;

/**
 * For each class: the rows that are of it, those that are predicted to be, and those that are both.
 */
record ClassCounts(double[] actual, double[] predicted, double[] hits) {
  /** Stands for the positive class where there is none. */
  static final int NO_CLASS = -1;

  /** From the index of each row's actual and predicted class. */
  static ClassCounts of(int[] actualClasses, int[] predictedClasses, int classCount) {
    ClassCounts counts =
        new ClassCounts(new double[classCount], new double[classCount], new double[classCount]);
    for (int row = 0; row < actualClasses.length; row++) {
      counts.actual[actualClasses[row]]++;
      counts.predicted[predictedClasses[row]]++;
      counts.hits[actualClasses[row]] += actualClasses[row] == predictedClasses[row] ? 1 : 0;
    }
    return counts;
  }

  /** The counts for the same rows, had that class been predicted for all. */
  ClassCounts ifAlways(int label) {
    ClassCounts always =
        new ClassCounts(actual, new double[actual.length], new double[actual.length]);
    always.predicted[label] = rows();
    always.hits[label] = actual[label];
    return always;
  }

  double rows() {
    return sum(actual);
  }

  /** Of these classes, up to that many that have the most rows, in their usual order. */
  List<Integer> commonest(List<Integer> labels, int limit) {
    return labels.stream()
        .sorted(Comparator.comparingDouble(label -> -actual[label]))
        .limit(limit)
        .sorted()
        .toList();
  }

  /** 0 for a class that is never predicted. */
  double precision(int label) {
    return hits[label] / Math.max(1, predicted[label]);
  }

  double recall(int label) {
    return hits[label] / actual[label];
  }

  double f1(int label) {
    return 2 * hits[label] / (actual[label] + predicted[label]);
  }

  /**
   * The scores that need no probabilities. Macro averages are over the classes that occur or are
   * predicted, and count an undefined recall as 0.
   */
  Map<Measure, Double> figures(int positive) {
    double rows = rows();
    double weightedPrecision = 0;
    double weightedF1 = 0;
    double precisions = 0;
    double recalls = 0;
    double f1s = 0;
    int classes = 0;
    for (int label = 0; label < actual.length; label++) {
      if (actual[label] + predicted[label] > 0) {
        weightedPrecision += actual[label] * precision(label);
        weightedF1 += actual[label] * f1(label);
        precisions += precision(label);
        recalls += actual[label] > 0 ? recall(label) : 0;
        f1s += f1(label);
        classes++;
      }
    }
    Map<Measure, Double> figures = new EnumMap<>(Measure.class);
    figures.put(Measure.ROWS, rows);
    figures.put(Measure.ACCURACY, sum(hits) / rows);
    figures.put(Measure.PRECISION_WEIGHTED, weightedPrecision / rows);
    figures.put(Measure.RECALL_WEIGHTED, sum(hits) / rows);
    figures.put(Measure.F1_WEIGHTED, weightedF1 / rows);
    figures.put(Measure.PRECISION_MACRO, precisions / classes);
    figures.put(Measure.RECALL_MACRO, recalls / classes);
    figures.put(Measure.F1_MACRO, f1s / classes);
    if (positive != NO_CLASS) {
      figures.put(Measure.PRECISION, rows == 0 ? Double.NaN : precision(positive));
      figures.put(Measure.RECALL, recall(positive));
      figures.put(Measure.F1, f1(positive));
    }
    return figures;
  }

  private static double sum(double[] counts) {
    double sum = 0;
    for (double count : counts) {
      sum += count;
    }
    return sum;
  }
}
