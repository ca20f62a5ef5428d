package dev.opflow.engine.node;

import dev.opflow.api.view.View;

/** Hears how one running node is getting on. Any thread may call it, and often. */
public interface Monitor {
  /** Hears nothing. */
  Monitor NONE = new Monitor() {};

  /** Hears nothing, and tells the node that it is a trial. */
  Monitor TRIAL =
      new Monitor() {
        @Override
        public boolean isTrial() {
          return true;
        }
      };

  /** Whether nothing counts but the model, and its predictions for the test rows. */
  default boolean isTrial() {
    return false;
  }

  /** A view of the work so far, in place of the one before. */
  default void showLive(View view) {}

  /** How much of the work is done, from 0 to 1. */
  default void progress(double fraction) {}

  /** A further point of a live curve. */
  default void trace(String curve, double x, double y) {}

  /** Whether the user asks the node to stop here and keep its best so far. */
  default boolean shouldWrapUp() {
    return false;
  }
}
