package dev.opflow.learning.training;

/** Why a training ended. */
public enum Ending {
  /** It ran all iterations. */
  LIMIT,
  /** The training loss no longer fell. */
  CONVERGED,
  /** The validation rows no longer improved. */
  EARLY,
  /** The user asked for the best so far. */
  ASKED
}
