package dev.opflow.evaluate;

import static java.util.Objects.requireNonNull;

import dev.opflow.api.Workers;
import dev.opflow.api.model.Model;
import dev.opflow.api.model.Scoring;
import dev.opflow.api.model.Task;
import dev.opflow.api.table.Table;
import dev.opflow.api.table.Texts;
import dev.opflow.api.table.Values;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Gives single metrics of a model's answers for some rows, as {@link Evaluate} defines them. It
 * works on arrays, for callers that score the same rows many times.
 */
public final class Judge {
  private final Scoring scoring;

  /** The model's classes, and after them any others that occur. */
  private final List<String> classes;

  private final int positive;
  private final int[] actualClasses;
  private final double[] actualNumbers;

  /**
   * A judge of answers for rows with these labels, none of which is missing.
   *
   * @param positive see {@link #positiveClass}
   */
  public Judge(Model model, Values labels, Optional<String> positive) {
    boolean ofClasses = model.signature().task() == Task.CLASSES;
    Map<String, Integer> indexes = new LinkedHashMap<>();
    model.classes().names().forEach(name -> indexes.put(name, indexes.size()));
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

  private List<Ranking> rankings(double[][] answers) {
    return List.copyOf(probabilities(answers).rankings(positive, Workers.SERIAL).values());
  }

  private Probabilities probabilities(double[][] answers) {
    double[][] byClass = Arrays.copyOf(answers, classes.size());
    Arrays.fill(byClass, answers.length, byClass.length, new double[0]);
    return new Probabilities(actualClasses, byClass);
  }
}
