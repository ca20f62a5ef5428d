package dev.opflow.learning.training;

import dev.opflow.api.settings.Default;
import dev.opflow.api.settings.Help;
import dev.opflow.learning.encoding.TargetTransform;

/** The settings that every classifier, or every regressor, has. */
public sealed interface Aim {
  /** What a classifier aims at. */
  record AtClasses(
      @Help("Balanced makes every class count the same, however few rows it has") @Default("none")
          ClassWeights classWeights)
      implements Aim {}

  /** What a regressor aims at. */
  record AtNumbers(
      @Help(
              "A logarithm suits a label that spans orders of magnitude. Predictions stay in the label's units")
          @Default("none")
          TargetTransform targetTransform)
      implements Aim {}
}
