package dev.opflow.api.conditions;

import dev.opflow.api.settings.Label;

/**
 * What a condition asks of a cell. Each "not" is the exact opposite, so a missing cell passes it.
 */
public enum Comparison {
  @Label("Is")
  EQUALS,
  @Label("Is not")
  NOT_EQUALS,
  @Label("Is less than")
  LESS,
  @Label("Is at most")
  AT_MOST,
  @Label("Is greater than")
  GREATER,
  @Label("Is at least")
  AT_LEAST,
  @Label("Is between")
  BETWEEN,
  @Label("Is one of")
  ONE_OF,
  @Label("Is none of")
  NONE_OF,
  CONTAINS,
  @Label("Does not contain")
  NOT_CONTAINS,
  STARTS_WITH,
  ENDS_WITH,
  @Label("Is missing")
  MISSING,
  @Label("Is not missing")
  NOT_MISSING;

  /** The comparison without its "not". */
  Comparison plain() {
    return switch (this) {
      case NOT_EQUALS -> EQUALS;
      case NONE_OF -> ONE_OF;
      case NOT_CONTAINS -> CONTAINS;
      case NOT_MISSING -> MISSING;
      default -> this;
    };
  }
}
