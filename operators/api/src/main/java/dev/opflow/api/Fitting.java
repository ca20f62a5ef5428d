package dev.opflow.api;

/** What learning has at hand. It gives no way to the test rows. */
public interface Fitting extends Feedback {
  /** For a trial fit, of which the user hears nothing. */
  Fitting SILENT = new SilentFitting();

  /** Gives the node's figures for scripts: records, maps and lists. NaN is written as null. */
  void report(Object report);

  /** Says how much of the work is done, from 0 to 1. It is cheap, and may be called often. */
  void progress(double fraction);

  /** Adds a point to a curve that the editor draws while the node runs, such as the loss. */
  void trace(String curve, double x, double y);

  /**
   * Whether the user asks to stop here and keep the best so far. A long training should heed it.
   */
  boolean shouldWrapUp();

  /** The only source of randomness. It comes from the flow's seed, not from the node's name. */
  long seed();

  /** The run's threads, and its stop signal. */
  Workers workers();
}
