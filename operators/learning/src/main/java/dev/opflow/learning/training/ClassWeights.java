package dev.opflow.learning.training;

/** How much each class counts in the loss. */
public enum ClassWeights {
  NONE,
  /** Every class counts the same in all, however few rows it has. */
  BALANCED
}
