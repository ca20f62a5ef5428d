package example;

import dev.opflow.api.Category;
import dev.opflow.api.Describe;
import dev.opflow.api.Fitting;
import dev.opflow.api.Learner;
import dev.opflow.api.ProblemException;
import dev.opflow.api.model.Predictor;
import dev.opflow.api.model.Task;
import dev.opflow.api.model.Training;
import dev.opflow.api.settings.Default;
import dev.opflow.api.settings.Help;
import dev.opflow.api.settings.Range;
import dev.opflow.api.table.Batch;
import dev.opflow.api.table.Column;
import dev.opflow.api.table.ColumnName;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.DoubleStream;

@Describe(
    id = "nearest-centroid",
    title = "Nearest centroid",
    category = Category.LEARN,
    help = "Predicts the class whose average row is nearest. Scale the features first.",
    icon = "target")
public final class NearestCentroid implements Learner<NearestCentroid.Settings> {
  public record Settings(
      @Help("A larger radius gives less confident answers") @Default("1") @Range(above = 0)
          double radius) {}

  /** One feature's mean in each class. */
  record Means(ColumnName feature, double[] byClass) {}

  /** The probabilities are the softmax of −(distance / radius)². A gap adds no distance. */
  record Centroids(List<Means> means, double radius) implements Predictor {
    @Override
    public double[][] predict(Batch features) {
      double[][] answers = new double[means.getFirst().byClass().length][features.rowCount()];
      for (Means mean : means) {
        double[] values = features.numbers(mean.feature());
        for (int kind = 0; kind < answers.length; kind++) {
          for (int row = 0; row < values.length; row++) {
            double gap = (values[row] - mean.byClass()[kind]) / radius;
            answers[kind][row] -= Double.isNaN(gap) ? 0 : gap * gap;
          }
        }
      }
      for (int row = 0; row < features.rowCount(); row++) {
        softmax(answers, row);
      }
      return answers;
    }

    private static void softmax(double[][] scores, int row) {
      double best = Arrays.stream(scores).mapToDouble(kind -> kind[row]).max().orElseThrow();
      double sum = Arrays.stream(scores).mapToDouble(kind -> Math.exp(kind[row] - best)).sum();
      for (double[] kind : scores) {
        kind[row] = Math.exp(kind[row] - best) / sum;
      }
    }
  }

  @Override
  public Task task() {
    return Task.CLASSES;
  }

  @Override
  public Predictor fit(Settings settings, Training training, Fitting fitting) {
    Batch rows = training.allRows();
    int[] classes = training.classes().indexesOf(rows.values(training.signature().label().name()));
    double[] weights =
        training
            .weight()
            .map(column -> rows.numbers(column.reference()))
            .orElseGet(() -> DoubleStream.generate(() -> 1).limit(rows.rowCount()).toArray());
    List<Means> means = new ArrayList<>();
    for (Column feature : training.signature().features()) {
      if (!feature.type().isNumeric()) {
        throw new ProblemException(
            "The feature \"%s\" is not a number. Encode it first.".formatted(feature.name()));
      }
      fitting.workers().checkCancelled();
      double[] values = rows.numbers(feature.reference());
      means.add(
          new Means(
              feature.reference(), meansOf(values, weights, classes, training.classes().count())));
    }
    return new Centroids(means, settings.radius());
  }

  private static double[] meansOf(double[] values, double[] weights, int[] classes, int count) {
    double[] sums = new double[count];
    double[] totals = new double[count];
    for (int row = 0; row < values.length; row++) {
      if (!Double.isNaN(values[row] * weights[row])) {
        sums[classes[row]] += values[row] * weights[row];
        totals[classes[row]] += weights[row];
      }
    }
    Arrays.setAll(sums, kind -> sums[kind] / totals[kind]);
    return sums;
  }
}
