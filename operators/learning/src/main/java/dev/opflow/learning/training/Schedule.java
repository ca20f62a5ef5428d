package dev.opflow.learning.training;

import dev.opflow.api.settings.Label;

/** How the learning rate changes during training. */
public enum Schedule {
  CONSTANT,
  /** Rises over the first 5% of the steps, and falls to 0 along half a cosine wave. */
  COSINE,
  /** Halves whenever the loss has not improved for a while. */
  @Label("Reduce on plateau")
  PLATEAU;

  private static final double WARM_UP = 0.05;

  /** The factor on the rate in the middle of a step, by the share of all steps before that. */
  double factor(double progress) {
    if (this != COSINE) {
      return 1;
    }
    return progress < WARM_UP
        ? progress / WARM_UP
        : (1 + StrictMath.cos(Math.PI * (progress - WARM_UP) / (1 - WARM_UP))) / 2;
  }
}
