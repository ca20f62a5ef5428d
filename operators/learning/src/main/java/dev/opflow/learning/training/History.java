package dev.opflow.learning.training;

import java.util.List;

/**
 * How a training went.
 *
 * @param epochs for several networks, their means
 * @param keptIterations for each network, the iteration whose weights are in the model
 */
public record History(List<Epoch> epochs, List<Integer> keptIterations, Ending ending) {
  /** Whether any rows were scored besides those that were learned. */
  public boolean isValidated() {
    return !Double.isNaN(epochs.getFirst().validation().loss());
  }
}
