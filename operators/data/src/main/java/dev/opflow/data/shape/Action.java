package dev.opflow.data.shape;

/** What becomes of the chosen rows or columns. The others have the other fate. */
public enum Action {
  KEEP,
  REMOVE
}
