package dev.opflow.neural;

import dev.opflow.api.settings.Label;

/** How the weights are improved. */
public enum Solver {
  ADAM,
  @Label("AdamW")
  ADAMW,
  @Label("SGD with momentum")
  SGD,
  @Label("L-BFGS")
  LBFGS
}
