package dev.opflow.engine.history;

/** What a run was started from. */
public enum Starter {
  EDITOR,
  COMMAND_LINE,
  REST,
  /** The run's record cannot be read. */
  UNKNOWN
}
