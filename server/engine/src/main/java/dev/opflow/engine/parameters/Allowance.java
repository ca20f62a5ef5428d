package dev.opflow.engine.parameters;

import dev.opflow.engine.flow.InvalidFlowException;

/** Bounds how far a small file can grow, when each value or component is used many times. */
public final class Allowance {
  private static final long MAX_CHARACTERS = 32_000_000;

  private long spent;

  /**
   * Counts characters that were put in.
   *
   * @throws InvalidFlowException once they are too many
   */
  public void spend(long characters) {
    spent += characters;
    if (spent > MAX_CHARACTERS) {
      throw new InvalidFlowException(
          "With its parameters and components put in, the flow is larger than the limit of %d million characters."
              .formatted(MAX_CHARACTERS / 1_000_000));
    }
  }
}
