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

/** {@link DecisionTree} for classes. */
@Describe(
    id = "tree-classifier",
    title = "Decision tree classifier",
    category = Category.LEARN,
    icon = "binary-tree",
    help =
        "Predicts a class by asking one question after another. Its rules can be read and checked.",
    stores = TreeModel.class)
public final class TreeClassifier implements Learner<TreeClassifier.Settings> {
  /** How to learn. */
  public record Settings(@Inline DecisionTree method, @Inline Aim.AtClasses aim) {}

  @Override
  public Task task() {
    return Task.CLASSES;
  }

  @Override
  public Predictor fit(Settings settings, Training training, Fitting fitting) {
    return settings.method().fit(Sample.of(training, settings.aim(), fitting), fitting);
  }
}
