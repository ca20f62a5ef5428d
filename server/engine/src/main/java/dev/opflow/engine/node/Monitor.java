package dev.opflow.engine.node;

/** Hears how one running node is getting on. Any thread may call it, and often. */
public interface Monitor {
  /** Hears nothing. */
  Monitor NONE = new Monitor() {};

  /** How much of the work is done, from 0 to 1. */
  default void progress(double fraction) {}

  /** A further point of a live curve. */
  default void trace(String curve, double x, double y) {}

  /** Whether the user asks the node to stop here and keep its best so far. */
  default boolean shouldWrapUp() {
    return false;
  }
}
