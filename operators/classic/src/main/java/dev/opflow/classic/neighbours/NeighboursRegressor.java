package dev.opflow.classic.neighbours;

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

/** {@link Neighbours} for numbers. */
@Describe(
    id = "neighbours-regressor",
    title = "Nearest neighbours regressor",
    category = Category.LEARN,
    icon = "affiliate",
    help = "Predicts a number from the most similar training rows, which the model keeps.",
    stores = NeighbourModel.class)
public final class NeighboursRegressor implements Learner<NeighboursRegressor.Settings> {
  /** How to learn. */
  public record Settings(@Inline Neighbours method, @Inline Aim.AtNumbers aim) {}

  @Override
  public Task task() {
    return Task.NUMBERS;
  }

  @Override
  public Predictor fit(Settings settings, Training training, Fitting fitting) {
    return settings.method().fit(Sample.of(training, settings.aim(), fitting), fitting);
  }
}
