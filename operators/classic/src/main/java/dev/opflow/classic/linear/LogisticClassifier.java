package dev.opflow.classic.linear;

import dev.opflow.api.Category;
import dev.opflow.api.Describe;
import dev.opflow.api.Fitting;
import dev.opflow.api.Learner;
import dev.opflow.api.Suggestion;
import dev.opflow.api.model.Predictor;
import dev.opflow.api.model.Task;
import dev.opflow.api.model.Training;
import dev.opflow.api.settings.Advanced;
import dev.opflow.api.settings.Default;
import dev.opflow.api.settings.Help;
import dev.opflow.api.settings.Inline;
import dev.opflow.api.settings.Label;
import dev.opflow.api.settings.Range;
import dev.opflow.api.view.Wording;
import dev.opflow.classic.inputs.LinearMap;
import dev.opflow.classic.inputs.Sample;
import dev.opflow.learning.training.Aim;
import java.util.Map;

/** Logistic regression, multinomial with more than two classes. */
@Describe(
    id = "logistic-classifier",
    title = "Logistic regression",
    category = Category.LEARN,
    icon = "ease-in-out",
    help =
        "Predicts a class from a weighted sum of the features. It is quick, and its coefficients say how each feature changes the odds.",
    stores = LinearModel.class)
public final class LogisticClassifier implements Learner<LogisticClassifier.Settings> {
  /** The penalty, which applies to the coefficients of standardised inputs, and when to end. */
  public record Settings(
      @Label("L2 penalty")
          @Help("Larger values give smaller coefficients")
          @Default("1")
          @Range(min = 0)
          double l2,
      @Inline Aim.AtClasses aim,
      @Advanced @Help("The most steps that the solver takes") @Default("500") @Range(min = 1)
          int maxIterations,
      @Advanced
          @Help("The solver ends when the slope of the loss is below this")
          @Default("0.0001")
          @Range(above = 0)
          double tolerance) {}

  @Override
  public Task task() {
    return Task.CLASSES;
  }

  @Override
  public Predictor fit(Settings settings, Training training, Fitting fitting) {
    Sample sample = Sample.of(training, settings.aim(), fitting);
    LogLoss loss = new LogLoss(sample, settings.l2(), fitting);
    LinearMap logits = loss.minimise(settings.tolerance(), settings.maxIterations());
    if (loss.iterations() >= settings.maxIterations()) {
      fitting.notice(
          "The solver had not settled after %s. Allow more, or raise the L2 penalty."
              .formatted(Wording.count(settings.maxIterations(), "iteration")),
          new Suggestion(
              "Allow more iterations", Map.of("maxIterations", 4L * settings.maxIterations())));
    }
    LinearModel model = new LinearModel(sample.cells().encoding(), logits, sample.target());
    fitting.report(Coefficients.show(model, sample, fitting));
    return model;
  }
}
