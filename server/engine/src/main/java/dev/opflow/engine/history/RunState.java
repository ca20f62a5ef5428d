package dev.opflow.engine.history;

import dev.opflow.engine.run.RunOutcome;

/** Where a run stands. */
public enum RunState {
  QUEUED,
  RUNNING,
  DONE,
  FAILED,
  /** Planning found a problem, so nothing ran. */
  INVALID,
  CANCELLED,
  /** Its process died first. */
  INTERRUPTED,
  /** Its record is damaged, or is of a later release. */
  UNREADABLE;

  /** Whether the state will still change. */
  public boolean isUnderWay() {
    return this == QUEUED || this == RUNNING;
  }

  static RunState of(RunOutcome.Status status) {
    return switch (status) {
      case DONE -> DONE;
      case FAILED -> FAILED;
      case INVALID -> INVALID;
      case CANCELLED -> CANCELLED;
    };
  }
}
