package dev.opflow.evaluate;

import dev.opflow.api.Planning;
import dev.opflow.api.Port;
import dev.opflow.api.ProblemException;
import dev.opflow.api.model.Model;
import dev.opflow.api.model.Task;
import dev.opflow.api.settings.Label;
import dev.opflow.api.settings.Spelled;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A figure by which models can be ranked. As a setting, it is spelled as in reports. */
public enum Metric {
  ACCURACY(Measure.ACCURACY, Task.CLASSES),
  @Spelled("logLoss")
  @Label("Log loss")
  LOG_LOSS(Measure.LOG_LOSS, Task.CLASSES),
  @Spelled("rocAuc")
  @Label("ROC AUC")
  ROC_AUC(Measure.ROC_AUC, Task.CLASSES),
  @Spelled("averagePrecision")
  AVERAGE_PRECISION(Measure.AVERAGE_PRECISION, Task.CLASSES),
  @Label("Precision (positive class)")
  PRECISION(Measure.PRECISION, Task.CLASSES),
  @Label("Recall (positive class)")
  RECALL(Measure.RECALL, Task.CLASSES),
  @Label("F1 (positive class)")
  F1(Measure.F1, Task.CLASSES),
  @Spelled("precisionWeighted")
  @Label("Precision (weighted)")
  PRECISION_WEIGHTED(Measure.PRECISION_WEIGHTED, Task.CLASSES),
  @Spelled("recallWeighted")
  @Label("Recall (weighted)")
  RECALL_WEIGHTED(Measure.RECALL_WEIGHTED, Task.CLASSES),
  @Spelled("f1Weighted")
  @Label("F1 (weighted)")
  F1_WEIGHTED(Measure.F1_WEIGHTED, Task.CLASSES),
  @Spelled("precisionMacro")
  @Label("Precision (macro)")
  PRECISION_MACRO(Measure.PRECISION_MACRO, Task.CLASSES),
  @Spelled("recallMacro")
  @Label("Recall (macro)")
  RECALL_MACRO(Measure.RECALL_MACRO, Task.CLASSES),
  @Spelled("f1Macro")
  @Label("F1 (macro)")
  F1_MACRO(Measure.F1_MACRO, Task.CLASSES),
  @Label("R²")
  R2(Measure.R2, Task.NUMBERS),
  @Label("MAE")
  MAE(Measure.MAE, Task.NUMBERS),
  @Label("MSE")
  MSE(Measure.MSE, Task.NUMBERS),
  @Label("RMSE")
  RMSE(Measure.RMSE, Task.NUMBERS),
  @Label("MAPE (%)")
  MAPE(Measure.MAPE, Task.NUMBERS),
  @Label("SMAPE (%)")
  SMAPE(Measure.SMAPE, Task.NUMBERS);

  private static final String SETTING = "metric";

  private final Measure measure;
  private final Task task;

  Metric(Measure measure, Task task) {
    this.measure = measure;
    this.task = task;
  }

  /**
   * The value of a setting {@code metric}. Left open, it is RMSE for numbers.
   *
   * @param forClasses what it is for classes, if it is left open
   * @throws ProblemException if the model has no such metric
   */
  public static Metric chosen(Optional<Metric> stated, Metric forClasses, Model model) {
    Metric metric = chosen(stated, forClasses, model.signature().task());
    if (!metric.fits(model)) {
      throw metric.unfit(
          "one of %d classes".formatted(model.classes().count()), other -> other.fits(model));
    }
    return metric;
  }

  /** Checks that setting against the wired model, and tells the form what it is if left open. */
  public static void plan(Optional<Metric> stated, Metric forClasses, Planning planning) {
    planning
        .inputs(Port.MODEL)
        .getFirst()
        .map(signature -> chosen(stated, forClasses, signature.task()))
        .ifPresent(metric -> planning.inferred(SETTING, metric.key()));
  }

  static Metric chosen(Optional<Metric> stated, Metric forClasses, Task task) {
    Metric metric = stated.orElse(task == Task.CLASSES ? forClasses : RMSE);
    if (metric.task != task) {
      throw metric.unfit(task == Task.CLASSES ? "classes" : "numbers", other -> other.task == task);
    }
    return metric;
  }

  /** Every metric that a model has. */
  public static List<Metric> allOf(Model model) {
    return Stream.of(values()).filter(metric -> metric.fits(model)).toList();
  }

  /** The name in settings and reports. */
  public String key() {
    return measure.key();
  }

  /** The name that people see. */
  public String title() {
    return measure.title();
  }

  /** Whether a better model has a higher figure. */
  public boolean isHigherBetter() {
    return task == Task.CLASSES ? this != LOG_LOSS : this == R2;
  }

  /** The figure with a sign that makes lower better. */
  public double asLoss(double figure) {
    return isHigherBetter() ? -figure : figure;
  }

  Measure measure() {
    return measure;
  }

  private boolean fits(Model model) {
    boolean needsTwo =
        this == PRECISION || this == RECALL || this == F1 || this == AVERAGE_PRECISION;
    return task == model.signature().task() && (!needsTwo || model.classes().count() == 2);
  }

  private ProblemException unfit(String predicted, Predicate<Metric> fits) {
    return new ProblemException(
        SETTING,
        "The model predicts %s, so it has no \"%s\". Choose from: %s."
            .formatted(
                predicted,
                key(),
                Stream.of(values())
                    .filter(fits)
                    .map(Metric::key)
                    .collect(Collectors.joining(", "))));
  }
}
