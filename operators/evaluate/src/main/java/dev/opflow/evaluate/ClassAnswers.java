package dev.opflow.evaluate;

import static java.util.Objects.requireNonNull;

import dev.opflow.api.Workers;
import java.util.Arrays;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.DoubleStream;

/**
 * Predicted classes beside the actual ones, each by its index.
 *
 * @param positive the class that is looked for, or {@link ClassCounts#NO_CLASS}
 * @param rankings as {@link Probabilities#rankings} gives them; none without probabilities
 */
record ClassAnswers(
    int[] actual,
    int[] predicted,
    int positive,
    ClassCounts counts,
    Optional<Probabilities> probabilities,
    SortedMap<Integer, Ranking> rankings,
    Map<Measure, Double> figures)
    implements Answers {

  // The places in a lot's sums. The three kinds of counts per class follow.
  private static final int LOSS = 0;
  private static final int PULL_ON_AUC = 1;
  private static final int PULL_ON_PRECISION = 2;
  private static final int COUNTS = 3;

  static ClassAnswers of(
      int[] actual,
      int[] predicted,
      int classCount,
      int positive,
      Optional<Probabilities> probabilities,
      Workers workers) {
    ClassCounts counts = ClassCounts.of(actual, predicted, classCount);
    Map<Measure, Double> figures = counts.figures(positive);
    workers.checkCancelled();
    figures.put(Measure.LOG_LOSS, probabilities.map(Probabilities::logLoss).orElse(Double.NaN));
    SortedMap<Integer, Ranking> rankings =
        probabilities.map(all -> all.rankings(positive, workers)).orElseGet(TreeMap::new);
    workers.checkCancelled();
    figures.put(Measure.ROC_AUC, Ranking.meanRocAuc(rankings.values()));
    if (positive != ClassCounts.NO_CLASS) {
      Ranking ranking = rankings.get(positive);
      figures.put(
          Measure.AVERAGE_PRECISION, ranking == null ? Double.NaN : ranking.averagePrecision());
    }
    return new ClassAnswers(actual, predicted, positive, counts, probabilities, rankings, figures);
  }

  @Override
  public int rowCount() {
    return actual.length;
  }

  /**
   * The scores of predicting the class with the most training rows, and their shares as
   * probabilities.
   */
  Map<Measure, Double> baseline(double[] training) {
    int commonest = 0;
    for (int label = 1; label < training.length; label++) {
      commonest = training[label] > training[commonest] ? label : commonest;
    }
    Map<Measure, Double> naive = counts.ifAlways(commonest).figures(positive);
    double trainingRows = DoubleStream.of(training).sum();
    double loss = 0;
    for (int label = 0; label < counts.actual().length; label++) {
      loss += counts.actual()[label] * Probabilities.cost(training[label] / trainingRows);
    }
    naive.put(Measure.LOG_LOSS, loss / rowCount());
    naive.put(Measure.ROC_AUC, Double.isNaN(figure(Measure.ROC_AUC)) ? Double.NaN : 0.5);
    if (positive != ClassCounts.NO_CLASS) {
      double share = counts.actual()[positive] / rowCount();
      naive.put(Measure.AVERAGE_PRECISION, share > 0 ? share : Double.NaN);
    }
    return naive;
  }

  /**
   * ROC AUC and average precision are no sums over rows, so their first-order changes are summed.
   */
  @Override
  public Sums sums(Bootstrap.Lots lots) {
    int classes = counts.actual().length;
    double[][] byLot = new double[lots.count()][COUNTS + 3 * classes];
    for (int row = 0; row < actual.length; row++) {
      double[] sums = byLot[lots.ofRows()[row]];
      sums[LOSS] += probabilities.isPresent() ? probabilities.get().loss(row) : Double.NaN;
      sums[COUNTS + actual[row]]++;
      sums[COUNTS + classes + predicted[row]]++;
      sums[COUNTS + 2 * classes + actual[row]] += actual[row] == predicted[row] ? 1 : 0;
    }
    rankings.forEach(
        (label, ranking) -> {
          addPulls(byLot, PULL_ON_AUC, lots, label, ranking.pullOnRocAuc());
          if (label == positive) {
            addPulls(byLot, PULL_ON_PRECISION, lots, label, ranking.pullOnAveragePrecision());
          }
        });
    return new Sums(byLot, this::figuresOf);
  }

  private void addPulls(
      double[][] byLot, int sum, Bootstrap.Lots lots, int label, Ranking.Pull pull) {
    int[] steps = requireNonNull(rankings.get(label)).steps();
    for (int row = 0; row < steps.length; row++) {
      byLot[lots.ofRows()[row]][sum] += pull.of(steps[row], actual[row] == label);
    }
  }

  private Map<Measure, Double> figuresOf(double[] total) {
    int classes = counts.actual().length;
    ClassCounts drawn =
        new ClassCounts(
            Arrays.copyOfRange(total, COUNTS, COUNTS + classes),
            Arrays.copyOfRange(total, COUNTS + classes, COUNTS + 2 * classes),
            Arrays.copyOfRange(total, COUNTS + 2 * classes, total.length));
    Map<Measure, Double> drawnFigures = drawn.figures(positive);
    drawnFigures.put(Measure.LOG_LOSS, total[LOSS] / drawn.rows());
    drawnFigures.put(Measure.ROC_AUC, moved(Measure.ROC_AUC, total[PULL_ON_AUC] / rankings.size()));
    drawnFigures.put(
        Measure.AVERAGE_PRECISION, moved(Measure.AVERAGE_PRECISION, total[PULL_ON_PRECISION]));
    return drawnFigures;
  }

  private double moved(Measure measure, double pull) {
    return Math.clamp(figure(measure) + pull, 0.0, 1.0);
  }
}
