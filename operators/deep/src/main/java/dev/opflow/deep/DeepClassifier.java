package dev.opflow.deep;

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
import dev.opflow.deep.parts.ClassLoss;
import dev.opflow.deep.parts.DeepLayer;
import dev.opflow.learning.encoding.Target;
import dev.opflow.learning.training.Aim;

/** Learns a class with a network of the user's own layers. */
@Describe(
    id = "deep-classifier",
    title = "Deep classifier",
    category = Category.LEARN,
    icon = "stack-3",
    help =
        "Trains a network that you build layer by layer to predict a class, on Deeplearning4j. It can learn embeddings for categories, and plugins can add layers and losses.",
    stores = {
      DeepNetwork.class,
      DeepLayer.Dense.class,
      DeepLayer.BatchNorm.class,
      DeepLayer.Activation.class,
      DeepLayer.Dropout.class,
      DeepLayer.Noise.class,
      ClassLoss.CrossEntropy.class
    })
public final class DeepClassifier implements Learner<DeepClassifier.Settings> {
  /** The network, and what is particular to classes. */
  public record Settings(
      @Inline DeepSettings network,
      @Inline Aim.AtClasses aim,
      @Help("What training minimises") @Advanced @Default("cross-entropy") ClassLoss loss) {}

  @Override
  public Task task() {
    return Task.CLASSES;
  }

  @Override
  public void plan(Settings settings, Planning planning) {
    Learner.super.plan(settings, planning);
    settings.network().plan(planning);
  }

  @Override
  public Predictor fit(Settings settings, Training training, Fitting fitting) {
    Target target = new Target.OfClasses(training.classes().count());
    return new DeepTraining(settings.network(), training, fitting)
        .run(target, settings.aim().classWeights(), settings.loss()::function);
  }
}
