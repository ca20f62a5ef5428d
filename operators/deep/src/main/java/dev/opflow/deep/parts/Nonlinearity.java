package dev.opflow.deep.parts;

import dev.opflow.api.settings.Label;
import java.util.Locale;
import org.deeplearning4j.nn.weights.WeightInit;
import org.nd4j.linalg.activations.Activation;

/** What a unit does with its weighted sum. */
public enum Nonlinearity {
  NONE,
  @Label("ReLU")
  RELU,
  @Label("Leaky ReLU")
  LEAKY_RELU,
  TANH,
  SIGMOID,
  @Label("GELU")
  GELU,
  @Label("SELU")
  SELU;

  private static final double LEAK = 0.01;
  private static final double GELU_SLOPE = 1.702;
  private static final double SELU_ALPHA = 1.6732632423543772;
  private static final double SELU_SCALE = 1.0507009873554805;

  /** Replaces each value as {@link #function} would. */
  public void apply(double[] values) {
    for (int index = 0; index < values.length; index++) {
      double x = values[index];
      values[index] =
          switch (this) {
            case NONE -> x;
            case RELU -> Math.max(x, 0);
            case LEAKY_RELU -> Math.max(x, LEAK * x);
            case TANH -> Math.tanh(x);
            case SIGMOID -> 1 / (1 + Math.exp(-x));
            case GELU -> x / (1 + Math.exp(-GELU_SLOPE * x));
            case SELU -> SELU_SCALE * (x > 0 ? x : SELU_ALPHA * Math.expm1(x));
          };
    }
  }

  /** ND4J's function. */
  public Activation function() {
    return switch (this) {
      case NONE -> Activation.IDENTITY;
      case RELU -> Activation.RELU;
      case LEAKY_RELU -> Activation.LEAKYRELU;
      case TANH -> Activation.TANH;
      case SIGMOID -> Activation.SIGMOID;
      case GELU -> Activation.GELU;
      case SELU -> Activation.SELU;
    };
  }

  /** The draw that keeps the size of the values from layer to layer: He's, LeCun's or Glorot's. */
  public WeightInit initialisation() {
    return switch (this) {
      case RELU, LEAKY_RELU, GELU -> WeightInit.RELU;
      case SELU -> WeightInit.LECUN_NORMAL;
      case NONE, TANH, SIGMOID -> WeightInit.XAVIER;
    };
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT).replace('_', ' ');
  }
}
