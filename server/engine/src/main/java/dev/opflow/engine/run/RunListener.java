package dev.opflow.engine.run;

import dev.opflow.engine.node.Monitor;

/** Hears how a run is getting on. Any thread may call it, so it must be quick and thread-safe. */
public interface RunListener {
  /** Hears nothing. */
  RunListener NONE = new RunListener() {};

  /** A node's operator is about to run. The answer hears how it gets on. */
  default Monitor started(String node) {
    return Monitor.NONE;
  }

  /** A node has ended, whether or not its operator ran. */
  default void finished(String node, NodeOutcome outcome) {}
}
