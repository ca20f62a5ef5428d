package dev.opflow.cli;

import dev.opflow.engine.run.RunOutcome;

/** What a command tells its caller. */
final class ExitStatus {
  static final int DONE = 0;
  static final int FAILED = 1;

  /** The flow or the call is wrong, and nothing ran. */
  static final int INVALID = 2;

  private ExitStatus() {}

  static int of(RunOutcome.Status status) {
    return switch (status) {
      case DONE -> DONE;
      case FAILED, CANCELLED -> FAILED;
      case INVALID -> INVALID;
    };
  }
}
