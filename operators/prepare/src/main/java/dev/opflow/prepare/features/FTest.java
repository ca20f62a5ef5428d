package dev.opflow.prepare.features;

import dev.opflow.api.model.Classes;
import dev.opflow.api.model.Task;
import dev.opflow.api.table.Column;
import dev.opflow.api.table.Table;
import dev.opflow.prepare.fitting.Moments;
import dev.opflow.prepare.fitting.Summaries;
import dev.opflow.prepare.fitting.Target;
import java.util.List;
import java.util.stream.DoubleStream;

/**
 * The F statistic of each column: of an analysis of variance for classes, and of a straight line
 * for a numeric label. A column's gaps are left out of its own test.
 */
final class FTest {
  private FTest() {}

  static double[] of(Table rows, List<Column> columns, Target target) {
    List<Moments> moments = Moments.of(rows, columns);
    double[] scores =
        target.task() == Task.CLASSES
            ? ofClasses(rows, columns, moments, target)
            : ofNumbers(rows, columns, moments, target);
    return DoubleStream.of(scores).map(score -> Double.isNaN(score) ? 0 : score).toArray();
  }

  /** F = (explained / its degrees of freedom) / (the rest / theirs). */
  private static double statistic(double explained, int parameters, Moments column) {
    double rest = Math.max(0, column.squares() - explained);
    return (explained / (parameters - 1)) / (rest / (column.count() - parameters));
  }

  private static double[] ofClasses(
      Table rows, List<Column> columns, List<Moments> moments, Target target) {
    Classes classes = target.classes(rows);
    double[][] sums =
        Summaries.sums(
            rows,
            columns.size(),
            batch -> {
              int[] labels = classes.indexesOf(batch.values(target.column().name()));
              return index ->
                  sumsByClass(
                      batch.numbers(columns.get(index).reference()),
                      moments.get(index).mean(),
                      labels,
                      classes.count());
            });
    double[] scores = new double[columns.size()];
    for (int index = 0; index < scores.length; index++) {
      double between = 0;
      int present = 0;
      for (int at = 0; at < sums[index].length; at += 2) {
        if (sums[index][at] > 0) {
          between += sums[index][at + 1] * sums[index][at + 1] / sums[index][at];
          present++;
        }
      }
      scores[index] = present < 2 ? 0 : statistic(between, present, moments.get(index));
    }
    return scores;
  }

  /** For each class, the count of its numbers and then the sum of their distances from the mean. */
  private static double[] sumsByClass(double[] numbers, double mean, int[] labels, int classes) {
    double[] sums = new double[2 * classes];
    for (int row = 0; row < numbers.length; row++) {
      if (Double.isFinite(numbers[row])) {
        sums[2 * labels[row]]++;
        sums[2 * labels[row] + 1] += numbers[row] - mean;
      }
    }
    return sums;
  }

  private static double[] ofNumbers(
      Table rows, List<Column> columns, List<Moments> moments, Target target) {
    double labelMean = Moments.of(rows, List.of(target.column())).getFirst().mean();
    double[][] sums =
        Summaries.sums(
            rows,
            columns.size(),
            batch -> {
              double[] labels = batch.numbers(target.column().reference());
              return index ->
                  products(
                      batch.numbers(columns.get(index).reference()),
                      moments.get(index).mean(),
                      labels,
                      labelMean);
            });
    double[] scores = new double[columns.size()];
    for (int index = 0; index < scores.length; index++) {
      double[] sum = sums[index];
      double labelSquares = sum[1] - sum[0] * sum[0] / moments.get(index).count();
      scores[index] =
          labelSquares > 0 ? statistic(sum[2] * sum[2] / labelSquares, 2, moments.get(index)) : 0;
    }
    return scores;
  }

  /** The sums of y, y² and xy, both taken from their means, over the rows where x is finite. */
  private static double[] products(
      double[] numbers, double mean, double[] labels, double labelMean) {
    double sum = 0;
    double squares = 0;
    double products = 0;
    for (int row = 0; row < numbers.length; row++) {
      if (Double.isFinite(numbers[row])) {
        double label = labels[row] - labelMean;
        sum += label;
        squares += label * label;
        products += label * (numbers[row] - mean);
      }
    }
    return new double[] {sum, squares, products};
  }
}
