package dev.opflow.learning.encoding;

import dev.opflow.api.settings.Label;

/** What a regressor learns in place of the label. Its model undoes this. */
public enum TargetTransform {
  NONE,
  @Label("Logarithm")
  LOG,
  @Label("Logarithm of 1 + value")
  LOG1P;

  /** The value to learn; not finite where there is none. */
  public double apply(double label) {
    return switch (this) {
      case NONE -> label;
      case LOG -> StrictMath.log(label);
      case LOG1P -> StrictMath.log1p(label);
    };
  }

  /** The label that a learned value stands for. */
  public double undo(double value) {
    return switch (this) {
      case NONE -> value;
      case LOG -> Math.min(Double.MAX_VALUE, StrictMath.exp(value));
      case LOG1P -> Math.min(Double.MAX_VALUE, StrictMath.expm1(value));
    };
  }
}
