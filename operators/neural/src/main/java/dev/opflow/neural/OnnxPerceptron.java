package dev.opflow.neural;

import dev.opflow.api.onnx.Element;
import dev.opflow.api.onnx.Tensor;
import dev.opflow.neural.network.Activation;
import dev.opflow.neural.network.Perceptron;
import java.util.Arrays;
import java.util.Map;

/** A trained network in ONNX operators. */
final class OnnxPerceptron {
  private OnnxPerceptron() {}

  /** What {@link Perceptron#outputs} gives for these inputs, in single precision. */
  static Tensor outputs(Perceptron network, Tensor inputs) {
    Tensor signal = sums(network.layers().getFirst(), inputs);
    for (Perceptron.Dense layer : network.layers().subList(1, network.layers().size())) {
      signal = sums(layer, activate(network.activation(), signal));
    }
    return signal;
  }

  private static Tensor sums(Perceptron.Dense layer, Tensor inputs) {
    int units = layer.units();
    float[] weights = new float[layer.inputs() * units];
    for (int cell = 0; cell < weights.length; cell++) {
      weights[cell] = layer.weight(cell / units, cell % units);
    }
    return inputs.apply(
        "Gemm",
        Tensor.floats(weights).shaped(layer.inputs(), units),
        Tensor.floats(Arrays.copyOf(layer.biases(), units)));
  }

  /** ONNX's default constants for the leaky ReLU and the SELU are the same as ours. */
  private static Tensor activate(Activation activation, Tensor sums) {
    return switch (activation) {
      case RELU -> sums.apply("Relu");
      case LEAKY_RELU -> sums.apply("LeakyRelu");
      case TANH -> sums.apply("Tanh");
      case SIGMOID -> sums.apply("Sigmoid");
      case GELU -> sums.apply("Gelu", Element.FLOAT, Map.of("approximate", "tanh"));
      case SELU -> sums.apply("Selu");
    };
  }
}
