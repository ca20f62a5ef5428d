package dev.opflow.classic.linear;

import dev.opflow.api.Category;
import dev.opflow.api.Describe;
import dev.opflow.api.Fitting;
import dev.opflow.api.Learner;
import dev.opflow.api.model.Predictor;
import dev.opflow.api.model.Task;
import dev.opflow.api.model.Training;
import dev.opflow.api.settings.Default;
import dev.opflow.api.settings.Help;
import dev.opflow.api.settings.Inline;
import dev.opflow.api.settings.Label;
import dev.opflow.api.settings.Range;
import dev.opflow.api.settings.ShownWhen;
import dev.opflow.classic.inputs.LinearMap;
import dev.opflow.classic.inputs.Sample;
import dev.opflow.learning.training.Aim;

/** Least squares, with a ridge or a lasso penalty. */
@Describe(
    id = "linear-regressor",
    title = "Linear regression",
    category = Category.LEARN,
    icon = "trending-up",
    help =
        "Predicts a number as a weighted sum of the features. It is quick, and its coefficients say what each feature adds.",
    stores = LinearModel.class)
public final class LinearRegressor implements Learner<LinearRegressor.Settings> {
  /** What holds the coefficients back. */
  public enum Penalty {
    RIDGE,
    LASSO,
    @Label("None (ordinary least squares)")
    NONE
  }

  /** The penalty, which applies to the coefficients of standardised inputs. */
  public record Settings(
      @Help("Ridge steadies the coefficients; lasso sets those of weak features to 0")
          @Default("ridge")
          Penalty penalty,
      @Label("L2 penalty")
          @Help("Larger values give smaller coefficients")
          @Default("1")
          @Range(min = 0)
          @ShownWhen(setting = "penalty", is = "ridge")
          double l2,
      @Label("L1 penalty")
          @Help("Larger values keep fewer features; at 1, none is left")
          @Default("0.01")
          @Range(above = 0, max = 1)
          @ShownWhen(setting = "penalty", is = "lasso")
          double l1,
      @Inline Aim.AtNumbers aim) {}

  @Override
  public Task task() {
    return Task.NUMBERS;
  }

  @Override
  public Predictor fit(Settings settings, Training training, Fitting fitting) {
    Sample sample = Sample.of(training, settings.aim(), fitting);
    LinearMap scores =
        switch (settings.penalty()) {
          case RIDGE ->
              Ridge.fit(sample, settings.l2() / sample.examples().fitCount(), fitting.workers());
          case LASSO -> Lasso.fit(sample, settings.l1(), fitting);
          case NONE -> Ridge.fit(sample, 0, fitting.workers());
        };
    LinearModel model = new LinearModel(sample.cells().encoding(), scores, sample.target());
    fitting.report(Coefficients.show(model, sample, fitting));
    return model;
  }
}
