package dev.opflow.engine.parameters;

import dev.opflow.api.ProblemException;
import tools.jackson.databind.JsonNode;

/** Bounds how far a small file can grow, when values are used many times and handed on. */
public final class Allowance {
  private static final long MAX_CHARACTERS = 32_000_000;

  private long spent;

  /**
   * Counts a value that is put in.
   *
   * @throws ProblemException once they are too large together
   */
  void spend(JsonNode value) {
    if (spent <= MAX_CHARACTERS) {
      spent += value.toString().length();
    }
    if (spent > MAX_CHARACTERS) {
      throw new ProblemException(
          "The values of the parameters, counted at each use, pass the limit of %d million characters."
              .formatted(MAX_CHARACTERS / 1_000_000));
    }
  }
}
