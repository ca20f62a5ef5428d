package dev.opflow.evaluate;

import static java.util.Objects.requireNonNull;

import dev.opflow.api.Workers;
import dev.opflow.api.model.Model;
import dev.opflow.api.model.Scoring;
import dev.opflow.api.model.Task;
import dev.opflow.api.table.Table;
import dev.opflow.api.table.Texts;
import dev.opflow.api.table.Values;
import dev.opflow.prepare.fitting.Moments;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.ToDoubleFunction;

/**
 * Gives metrics of a model's answers for some rows, as {@link Evaluate} defines them. It works on
 * arrays, for callers that score the same rows many times.
 */
public final class Judge {
  private final Scoring scoring;

  /** The model's classes, and after them any others that occur. */
  private final List<String> classes;

  private final int positive;
  private final int[] actualClasses;
  private final double[] actualNumbers;
  private final Workers workers;

  /**
   * Every metric, with NaN where one is undefined.
   *
   * @param baseline those of a guess that ignores the features
   */
  public record Marks(ToDoubleFunction<Metric> model, ToDoubleFunction<Metric> baseline) {}

  /**
   * A judge of answers for rows with these labels, none of which is missing.
   *
   * @param positive see {@link #positiveClass}
   */
  public Judge(Model model, Values labels, Optional<String> positive, Workers workers) {
    boolean ofClasses = model.signature().task() == Task.CLASSES;
    Map<String, Integer> indexes = new LinkedHashMap<>();
    model.classes().names().forEach(name -> indexes.put(name, indexes.size()));
    this.workers = workers;
    this.scoring = model.scoring();
    this.actualNumbers = ofClasses ? new double[0] : labels.numbers();
    this.actualClasses =
        ofClasses
            ? Texts.from(labels).lookUp(name -> indexes.computeIfAbsent(name, _ -> indexes.size()))
            : new int[0];
    this.classes = List.copyOf(indexes.keySet());
    this.positive = positive.map(model.classes().names()::indexOf).orElse(ClassCounts.NO_CLASS);
  }

  /** The class that is looked for, if the model has two. The table has the model's label. */
  public static Optional<String> positiveClass(Model model, Table table) {
    return model.classes().count() == 2
        ? Optional.of(
            ClassScorer.positive(table, model.signature().label(), model.classes().names()))
        : Optional.empty();
  }

  /**
   * One metric, or NaN where it is undefined.
   *
   * @param answers as {@link Predictor#predict} gives them
   */
  public double score(Metric metric, double[][] answers) {
    if (answers[0].length == 0) {
      return Double.NaN;
    }
    return switch (metric) {
      case LOG_LOSS -> probabilities(answers).logLoss();
      case ROC_AUC -> Ranking.meanRocAuc(rankings(answers));
      case AVERAGE_PRECISION ->
          positive == ClassCounts.NO_CLASS
              ? Double.NaN
              : rankings(answers).getFirst().averagePrecision();
      case R2, MAE, MSE, RMSE, MAPE, SMAPE ->
          requireNonNull(Errors.of(actualNumbers, answers[0]).figures().get(metric.measure()));
      default ->
          ClassCounts.of(actualClasses, scoring.decide(answers), classes.size())
              .figures(positive)
              .getOrDefault(metric.measure(), Double.NaN);
    };
  }

  /**
   * All metrics at once, which is quicker than one by one.
   *
   * @param training the labels that the baseline is fitted on
   */
  public Marks scoreAll(double[][] answers, Values training) {
    if (classes.isEmpty()) {
      double mean = Moments.of(training.numbers()).mean();
      return new Marks(
          byMetric(Errors.of(actualNumbers, answers[0]).figures()),
          byMetric(Errors.ofAlways(actualNumbers, mean).figures()));
    }
    ClassAnswers scored =
        ClassAnswers.of(
            actualClasses,
            scoring.decide(answers),
            classes.size(),
            positive,
            Optional.of(probabilities(answers)),
            workers);
    double[] trainingRows = new double[classes.size()];
    for (int label : scoring.classes().indexesOf(training)) {
      if (label >= 0) {
        trainingRows[label]++;
      }
    }
    return new Marks(byMetric(scored.figures()), byMetric(scored.baseline(trainingRows)));
  }

  private static ToDoubleFunction<Metric> byMetric(Map<Measure, Double> figures) {
    return metric -> figures.getOrDefault(metric.measure(), Double.NaN);
  }

  private List<Ranking> rankings(double[][] answers) {
    return List.copyOf(probabilities(answers).rankings(positive, workers).values());
  }

  private Probabilities probabilities(double[][] answers) {
    double[][] byClass = Arrays.copyOf(answers, classes.size());
    Arrays.fill(byClass, answers.length, byClass.length, new double[0]);
    return new Probabilities(actualClasses, byClass);
  }
}
