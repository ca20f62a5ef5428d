package dev.opflow.classic.trees;

import dev.opflow.api.Category;
import dev.opflow.api.Describe;
import dev.opflow.api.Fitting;
import dev.opflow.api.Learner;
import dev.opflow.api.model.Predictor;
import dev.opflow.api.model.Task;
import dev.opflow.api.model.Training;
import dev.opflow.api.settings.Inline;
import dev.opflow.classic.inputs.Sample;
import dev.opflow.learning.training.Aim;

/** {@link Boosting} for classes. */
@Describe(
    id = "boosting-classifier",
    title = "Gradient boosting classifier",
    category = Category.LEARN,
    icon = "stairs-up",
    help =
        "Predicts a class from small trees, each of which corrects those before it. It is often the most accurate on large tables.",
    stores = TreeModel.class)
public final class BoostingClassifier implements Learner<BoostingClassifier.Settings> {
  /** How to learn. */
  public record Settings(@Inline Boosting method, @Inline Aim.AtClasses aim) {}

  @Override
  public Task task() {
    return Task.CLASSES;
  }

  @Override
  public Predictor fit(Settings settings, Training training, Fitting fitting) {
    return settings.method().fit(Sample.of(training, settings.aim(), fitting), fitting);
  }
}
