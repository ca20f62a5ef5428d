package dev.opflow.api;

/** The sections of the palette, in order. */
public enum Category {
  READ,
  ROWS,
  COLUMNS,
  PREPARE,
  LEARN,
  EVALUATE,
  EXPLORE,
  WRITE,
  /** The flows that are used as nodes. No operator belongs here. */
  COMPONENTS
}
