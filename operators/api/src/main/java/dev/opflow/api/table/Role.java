package dev.opflow.api.table;

/** What a column is for. */
public enum Role {
  FEATURE,
  LABEL,
  WEIGHT,
  IGNORED,
  /** Text that says which {@link Part} each row belongs to. */
  PART,
  /** The marks of a resampler; see {@link Sampling}. */
  SAMPLING,
  PREDICTED_CLASS,
  PREDICTED_NUMBER,
  CONFIDENCE,
  PROBABILITY;

  /** Whether the column only says what each row is used for. */
  public boolean isMark() {
    return this == PART || this == SAMPLING;
  }

  /** Whether a model wrote the column. */
  public boolean isPrediction() {
    return switch (this) {
      case PREDICTED_CLASS, PREDICTED_NUMBER, CONFIDENCE, PROBABILITY -> true;
      case FEATURE, LABEL, WEIGHT, IGNORED, PART, SAMPLING -> false;
    };
  }
}
