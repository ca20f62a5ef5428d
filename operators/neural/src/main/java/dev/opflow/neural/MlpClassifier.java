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
import dev.opflow.api.settings.Help;
import dev.opflow.api.settings.Inline;
import dev.opflow.api.settings.Range;
import dev.opflow.learning.encoding.Target;
import dev.opflow.learning.training.Aim;
import dev.opflow.neural.network.Loss;
import java.util.Optional;

/** Learns classes with a multilayer perceptron. */
@Describe(
    id = "mlp-classifier",
    title = "MLP classifier",
    category = Category.LEARN,
    icon = "topology-star-3",
    help =
        "Trains a neural network that predicts a class. It encodes categories, fills gaps and scales numbers itself, and works well without any tuning.",
    stores = Ensemble.class)
public final class MlpClassifier implements Learner<MlpClassifier.Settings> {
  /** The network, and what is particular to classes. */
  public record Settings(
      @Inline MlpSettings network,
      @Inline Aim.AtClasses aim,
      @Help("The share of each target that is spread over all classes, against overconfidence")
          @Advanced
          @Range(min = 0, below = 1)
          Optional<Double> labelSmoothing) {}

  @Override
  public Task task() {
    return Task.CLASSES;
  }

  @Override
  public void plan(Settings settings, Planning planning) {
    Learner.super.plan(settings, planning);
    Design.plan(settings.network(), planning);
    planning.inferred("labelSmoothing", Defaults.labelSmoothing(settings.network().preset()));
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
    double smoothing =
        settings.labelSmoothing().orElse(Defaults.labelSmoothing(settings.network().preset()));
    // Calibration would undo a smoothing that the user asked for.
    boolean calibrates =
        settings.network().preset() == Preset.AUTO && settings.labelSmoothing().isEmpty();
    Goal goal =
        new Goal(
            new Target.OfClasses(training.classes().count()),
            new Loss.CrossEntropy(smoothing),
            settings.aim().classWeights(),
            calibrates);
    return new MlpTraining(settings.network(), goal, training, fitting).run();
  }
}
