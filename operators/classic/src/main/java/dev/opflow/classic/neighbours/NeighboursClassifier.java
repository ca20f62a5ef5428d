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

/** {@link Neighbours} for classes. */
@Describe(
    id = "neighbours-classifier",
    title = "Nearest neighbours classifier",
    category = Category.LEARN,
    icon = "affiliate",
    help = "Predicts a class from the most similar training rows, which the model keeps.",
    stores = NeighbourModel.class)
public final class NeighboursClassifier implements Learner<NeighboursClassifier.Settings> {
  /** How to learn. */
  public record Settings(@Inline Neighbours method, @Inline Aim.AtClasses aim) {}

  @Override
  public Task task() {
    return Task.CLASSES;
  }

  @Override
  public Predictor fit(Settings settings, Training training, Fitting fitting) {
    return settings.method().fit(Sample.of(training, settings.aim(), fitting), fitting);
  }
}
