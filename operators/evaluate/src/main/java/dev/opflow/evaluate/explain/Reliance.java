package dev.opflow.evaluate.explain;

import dev.opflow.api.model.Input;

/** A way to measure how much a model relies on an input. */
interface Reliance {
  /** Several measurements, of which the mean is the importance. */
  double[] on(Input input);

  /** What the figures mean. */
  String title();

  /** Their unit. */
  String measure();
}
