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

/** {@link Forest} for numbers. */
@Describe(
    id = "forest-regressor",
    title = "Random forest regressor",
    category = Category.LEARN,
    icon = "trees",
    help =
        "Predicts a number from many decision trees, each grown on other rows. It is strong without tuning.",
    stores = TreeModel.class)
public final class ForestRegressor implements Learner<ForestRegressor.Settings> {
  /** How to learn. */
  public record Settings(@Inline Forest method, @Inline Aim.AtNumbers aim) {}

  @Override
  public Task task() {
    return Task.NUMBERS;
  }

  @Override
  public Predictor fit(Settings settings, Training training, Fitting fitting) {
    return settings.method().fit(Sample.of(training, settings.aim(), fitting), fitting);
  }
}
