package dev.opflow.learning.training;

import dev.opflow.api.settings.Label;

/** What makes one epoch better than another. */
public enum Monitor {
  LOSS,
  /** The share of wrong classes or, for numbers, the mean absolute error in the label's units. */
  @Label("Error rate, or mean absolute error")
  ERROR
}
