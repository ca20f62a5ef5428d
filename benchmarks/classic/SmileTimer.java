import dev.opflow.api.Workers;
import dev.opflow.classic.algebra.Algebra;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.stream.Stream;
import smile.classification.DecisionTree;
import smile.classification.GradientTreeBoost;
import smile.classification.KNN;
import smile.classification.LogisticRegression;
import smile.classification.RandomForest;
import smile.clustering.KMeans;
import smile.data.DataFrame;
import smile.data.formula.Formula;
import smile.data.vector.DoubleVector;
import smile.data.vector.IntVector;
import smile.feature.extraction.PCA;
import smile.model.cart.SplitRule;
import smile.regression.RidgeRegression;

/** Times Smile's own learners on a generated table, whose last columns are its two labels. */
final class SmileTimer {
  private static final int MAX_RUNS = 10;
  private static final double MAX_SECONDS = 1;

  private SmileTimer() {}

  static void main(String[] arguments) throws IOException {
    Algebra.spectrum(new double[][] {{1}}, Workers.SERIAL); // Points Smile at the bundled OpenBLAS.
    double[][] rows =
        Files.readAllLines(Path.of(arguments[0])).stream()
            .skip(1)
            .map(line -> Stream.of(line.split(",")).mapToDouble(Double::parseDouble).toArray())
            .toArray(double[][]::new);
    int width = rows[0].length - 2;
    double[][] x = Stream.of(rows).map(row -> Arrays.copyOf(row, width)).toArray(double[][]::new);
    int[] classes = Stream.of(rows).mapToInt(row -> (int) row[width]).toArray();
    double[] numbers = Stream.of(rows).mapToDouble(row -> row[width + 1]).toArray();
    DataFrame withClasses = DataFrame.of(x).add(new IntVector("y", classes));
    DataFrame withNumbers = DataFrame.of(x).add(new DoubleVector("y", numbers));
    Formula y = Formula.lhs("y");
    var tree = new DecisionTree.Options(SplitRule.GINI, 100, x.length, 1);
    var forest = new RandomForest.Options(100, width / 5, 100, x.length, 1);
    var boosting = new GradientTreeBoost.Options(100, 30, 31, 20, 0.1, 1, null, null);

    IO.println("| Smile's learner | Milliseconds |\n| --- | ---: |");
    time("logistic", () -> LogisticRegression.fit(x, classes));
    time("ridge", () -> RidgeRegression.fit(y, withNumbers, 1));
    time("PCA", () -> PCA.fit(x));
    time("k-means, one start of the ten", () -> KMeans.fit(x, 8, 300));
    time("tree, classes", () -> DecisionTree.fit(y, withClasses, tree));
    time("forest, classes", () -> RandomForest.fit(y, withClasses, forest));
    time("boosting, classes", () -> GradientTreeBoost.fit(y, withClasses, boosting));
    time("neighbours, with predicting", () -> KNN.fit(x, classes, 10).predict(x));
  }

  /** The best of some runs. */
  private static void time(String name, Runnable fit) {
    double best = Double.POSITIVE_INFINITY;
    double spent = 0;
    for (int run = 0; run < MAX_RUNS && spent < MAX_SECONDS; run++) {
      long start = System.nanoTime();
      fit.run();
      double seconds = (System.nanoTime() - start) / 1e9;
      best = Math.min(best, seconds);
      spent += seconds;
    }
    IO.println("| %s | %,.1f |".formatted(name, best * 1e3));
  }
}
