package dev.opflow.neural;

import dev.opflow.api.Category;
import dev.opflow.api.Describe;
import dev.opflow.api.Fitting;
import dev.opflow.api.Learner;
import dev.opflow.api.Planning;
import dev.opflow.api.model.Predictor;
import dev.opflow.api.model.Task;
import dev.opflow.api.model.Training;
import dev.opflow.api.settings.Advanced;
import dev.opflow.api.settings.Default;
import dev.opflow.api.settings.Help;
import dev.opflow.api.settings.Inline;
import dev.opflow.api.settings.Range;
import dev.opflow.api.settings.ShownWhen;
import dev.opflow.learning.encoding.Target;
import dev.opflow.learning.training.Aim;
import dev.opflow.learning.training.ClassWeights;
import dev.opflow.neural.network.Loss;

/** Learns a number with a multilayer perceptron. */
@Describe(
    id = "mlp-regressor",
    title = "MLP regressor",
    category = Category.LEARN,
    icon = "topology-star-3",
    help =
        "Trains a neural network that predicts a number. It encodes categories, fills gaps and scales numbers and the label itself, and works well without any tuning.",
    stores = Ensemble.class)
public final class MlpRegressor implements Learner<MlpRegressor.Settings> {
  /** How an error counts. */
  public enum ErrorLoss {
    SQUARED,
    ABSOLUTE,
    HUBER
  }

  /** The network, and what is particular to numbers. */
  public record Settings(
      @Inline MlpSettings network,
      @Inline Aim.AtNumbers aim,
      @Help("Absolute and Huber loss are less swayed by outliers in the label")
          @Advanced
          @Default("squared")
          ErrorLoss loss,
      @Help("Larger errors count linearly; in standard deviations of the label")
          @Advanced
          @Default("1")
          @Range(above = 0)
          @ShownWhen(setting = "loss", is = "huber")
          double huberDelta) {}

  @Override
  public Task task() {
    return Task.NUMBERS;
  }

  @Override
  public void plan(Settings settings, Planning planning) {
    Learner.super.plan(settings, planning);
    Design.plan(settings.network(), planning);
  }

  @Override
  public boolean needsOneMachine(Settings settings) {
    return false;
  }

  @Override
  public void warmUp(Settings settings) {
    WarmUp.start(settings.network(), task());
  }

  @Override
  public Predictor fit(Settings settings, Training training, Fitting fitting) {
    Loss loss =
        switch (settings.loss()) {
          case SQUARED -> Loss.Huber.SQUARED;
          case ABSOLUTE -> new Loss.Absolute();
          case HUBER -> new Loss.Huber(settings.huberDelta());
        };
    Goal goal =
        new Goal(
            Target.OfNumbers.fit(training, settings.aim().targetTransform()),
            loss,
            ClassWeights.NONE,
            false);
    return new MlpTraining(settings.network(), goal, training, fitting).run();
  }
}
