package dev.opflow.evaluate;

import dev.opflow.api.selection.Categories;
import dev.opflow.api.selection.Subject;
import dev.opflow.api.view.Matrix;
import dev.opflow.evaluate.explore.group.Grouping;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/**
 * How often each class was taken for each other.
 *
 * @param counts a row for each actual class, with a cell for each predicted one
 */
record Confusion(List<String> labels, long[][] counts) {
  /** A thousand classes would make a million cells, each smaller than a pixel. */
  private static final int MAX_DRAWN = 100;

  static Confusion of(List<String> labels, ClassAnswers answers) {
    return of(labels, answers, IntStream.range(0, labels.size()).toArray());
  }

  /**
   * A heat map whose cells select rows. Of too many classes, the rarer share a row and a column.
   */
  static Matrix view(
      Scope scope,
      Subject rows,
      ScoredColumns columns,
      List<String> classes,
      ClassAnswers answers) {
    List<Integer> all = IntStream.range(0, classes.size()).boxed().toList();
    List<Integer> drawn = answers.counts().commonest(all, MAX_DRAWN);
    int[] places = new int[classes.size()];
    Arrays.setAll(places, label -> drawn.contains(label) ? drawn.indexOf(label) : drawn.size());
    List<String> names = drawn.stream().map(classes::get).toList();
    Categories.Others others =
        drawn.size() < classes.size() ? Categories.Others.TOGETHER : Categories.Others.NONE;
    Categories down = new Categories(columns.actual().name(), names, others, false);
    Categories across = new Categories(columns.predicted().name(), names, others, false);
    return of(Grouping.labels(down), answers, places)
        .matrix(scope.title("Confusion matrix"))
        .about(rows, down, across);
  }

  /** With each class at its place among the labels. */
  private static Confusion of(List<String> labels, ClassAnswers answers, int[] places) {
    int[] actual = answers.actual();
    int[] predicted = answers.predicted();
    long[][] counts = new long[labels.size()][labels.size()];
    for (int row = 0; row < actual.length; row++) {
      counts[places[actual[row]]][places[predicted[row]]]++;
    }
    return new Confusion(labels, counts);
  }

  private Matrix matrix(String title) {
    double[][] cells =
        Stream.of(counts)
            .map(row -> LongStream.of(row).asDoubleStream().toArray())
            .toArray(double[][]::new);
    return new Matrix(title, "Actual", "Predicted", labels, labels, cells);
  }
}
