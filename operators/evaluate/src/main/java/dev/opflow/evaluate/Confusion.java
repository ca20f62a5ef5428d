package dev.opflow.evaluate;

import dev.opflow.api.view.Matrix;
import java.util.List;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/**
 * How often each class was taken for each other.
 *
 * @param counts a row for each actual class, with a cell for each predicted one
 */
record Confusion(List<String> labels, long[][] counts) {
  static Confusion of(List<String> labels, ClassAnswers answers) {
    int[] actual = answers.actual();
    int[] predicted = answers.predicted();
    long[][] counts = new long[labels.size()][labels.size()];
    for (int row = 0; row < actual.length; row++) {
      counts[actual[row]][predicted[row]]++;
    }
    return new Confusion(labels, counts);
  }

  Matrix view(String title) {
    double[][] cells =
        Stream.of(counts)
            .map(row -> LongStream.of(row).asDoubleStream().toArray())
            .toArray(double[][]::new);
    return new Matrix(title, "Actual", "Predicted", labels, labels, cells);
  }
}
