package dev.opflow.neural.solver;

import dev.opflow.neural.network.Piece;

/** How a gradient becomes a step. */
public interface Rule {
  /** Begins the next step, at that learning rate. */
  void begin(double rate);

  /** Moves one piece of the weights. Threads may do so for different pieces at once. */
  void apply(Piece piece, float[] weights, float[] gradient);
}
