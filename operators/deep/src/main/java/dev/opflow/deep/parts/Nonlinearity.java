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
