package dev.opflow.api.model;

/** What a model predicts. */
public enum Task {
  CLASSES,
  NUMBERS
}
