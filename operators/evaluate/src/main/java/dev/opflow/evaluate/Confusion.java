package dev.opflow.evaluate;

import dev.opflow.api.model.Classes;
import dev.opflow.api.table.Batch;
import dev.opflow.api.table.Table;
import dev.opflow.api.view.Matrix;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/**
 * How often each class was taken for each other.
 *
 * @param counts a row for each actual class, with a cell for each predicted one
 */
record Confusion(List<String> labels, long[][] counts) {
  static Confusion of(Table rows, ScoredColumns columns, Classes classes) {
    return rows.fold(batch -> of(batch, columns, classes), Confusion::absorb);
  }

  private static Confusion of(Batch rows, ScoredColumns columns, Classes classes) {
    int[] actual = classes.indexesOf(rows.values(columns.actual().name()));
    int[] predicted = classes.indexesOf(rows.values(columns.predicted().name()));
    long[][] counts = new long[classes.count()][classes.count()];
    for (int row = 0; row < actual.length; row++) {
      counts[actual[row]][predicted[row]]++;
    }
    return new Confusion(classes.names(), counts);
  }

  private Confusion absorb(Confusion other) {
    for (int actual = 0; actual < counts.length; actual++) {
      for (int predicted = 0; predicted < counts.length; predicted++) {
        counts[actual][predicted] += other.counts[actual][predicted];
      }
    }
    return this;
  }

  long rows() {
    return indexes().mapToLong(this::actual).sum();
  }

  long actual(int label) {
    return LongStream.of(counts[label]).sum();
  }

  long predicted(int label) {
    return Stream.of(counts).mapToLong(row -> row[label]).sum();
  }

  double accuracy() {
    return (double) indexes().mapToLong(label -> counts[label][label]).sum() / rows();
  }

  /** 0 for a class that is never predicted. */
  double precision(int label) {
    return rows() == 0 ? Double.NaN : (double) counts[label][label] / Math.max(1, predicted(label));
  }

  double recall(int label) {
    return (double) counts[label][label] / actual(label);
  }

  double f1(int label) {
    return 2.0 * counts[label][label] / (actual(label) + predicted(label));
  }

  /** The mean over the classes, each counted as often as it occurs. */
  double weighted(IntToDoubleFunction figure) {
    return indexes()
            .filter(label -> actual(label) > 0)
            .mapToDouble(label -> actual(label) * figure.applyAsDouble(label))
            .sum()
        / rows();
  }

  /** The mean over the classes that occur or are predicted. An undefined figure counts as 0. */
  double macro(IntToDoubleFunction figure) {
    return indexes()
        .filter(label -> actual(label) + predicted(label) > 0)
        .mapToDouble(figure)
        .map(value -> Double.isNaN(value) ? 0 : value)
        .average()
        .orElse(Double.NaN);
  }

  List<String> labelsWhere(IntPredicate test) {
    return indexes().filter(test).mapToObj(labels::get).toList();
  }

  Matrix view(String title) {
    double[][] cells =
        Stream.of(counts)
            .map(row -> LongStream.of(row).asDoubleStream().toArray())
            .toArray(double[][]::new);
    return new Matrix(title, "Actual", "Predicted", labels, labels, cells);
  }

  private IntStream indexes() {
    return IntStream.range(0, counts.length);
  }
}
