package dev.opflow.neural.network;

import dev.opflow.api.settings.Label;
import dev.opflow.neural.kernel.Activations;

/** What a hidden unit does with its weighted sum. */
public enum Activation {
  @Label("ReLU")
  RELU,
  /** With a slope of 0.01 below 0. */
  @Label("Leaky ReLU")
  LEAKY_RELU,
  TANH,
  SIGMOID,
  /** In the tanh approximation. */
  @Label("GELU")
  GELU,
  @Label("SELU")
  SELU;

  /** Replaces a span of sums by the units' outputs, and writes the slope at each. */
  public void apply(float[] values, float[] slopes, int from, int to) {
    switch (this) {
      case RELU -> Activations.rectify(values, slopes, from, to, 0);
      case LEAKY_RELU -> Activations.rectify(values, slopes, from, to, 0.01f);
      case TANH -> Activations.tanh(values, slopes, from, to);
      case SIGMOID -> Activations.sigmoid(values, slopes, from, to);
      case GELU -> Activations.gelu(values, slopes, from, to);
      case SELU -> Activations.selu(values, slopes, from, to);
    }
  }
}
