package dev.opflow.neural;

import dev.opflow.api.view.Wording;
import dev.opflow.learning.encoding.Encoding;
import dev.opflow.learning.report.Anatomy;
import dev.opflow.neural.kernel.FloatMatrix;
import dev.opflow.neural.network.Architecture;
import dev.opflow.neural.network.Backpropagation;
import dev.opflow.neural.network.Perceptron;
import dev.opflow.neural.network.Tensor;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.StringJoiner;

/** Describes a trained MLP for its views. */
final class Dissection {
  private Dissection() {}

  /** The anatomy of the first of the networks, which learned through that backpropagation. */
  static Anatomy of(
      Backpropagation first, List<Perceptron> networks, Encoding encoding, long parameters) {
    Architecture architecture = first.parameters().architecture();
    List<Anatomy.Layer> layers = new ArrayList<>();
    for (int layer = 0; layer < architecture.layers().size(); layer++) {
      layers.add(
          new Anatomy.Layer(
              describe(architecture, layer),
              architecture.layers().get(layer).width(),
              architecture.parametersOf(layer),
              gradient(first, layer)));
    }
    return new Anatomy(
        encoding.inputNames(),
        layers,
        weights(networks.getFirst().layers().getFirst()),
        networks.size(),
        parameters);
  }

  private static String describe(Architecture architecture, int index) {
    Architecture.Layer layer = architecture.layers().get(index);
    StringJoiner parts = new StringJoiner(", ");
    if (layer.normalises()) {
      parts.add("batch normalisation");
    }
    boolean isOutput = index == architecture.layers().size() - 1;
    parts.add(
        isOutput
            ? "output"
            : architecture.activation().name().toLowerCase(Locale.ROOT).replace('_', ' '));
    addUnlessZero(parts, "dropout", layer.dropout());
    addUnlessZero(parts, "L1", layer.l1());
    addUnlessZero(parts, "L2", layer.l2());
    return parts.toString();
  }

  private static void addUnlessZero(StringJoiner parts, String name, double value) {
    if (value > 0) {
      parts.add(name + " " + Wording.number(value));
    }
  }

  private static float[] gradient(Backpropagation backpropagation, int layer) {
    Tensor tensor = backpropagation.parameters().tensor(Tensor.Kind.WEIGHTS, layer);
    FloatMatrix slopes = tensor.in(backpropagation.gradient());
    float[] gradient = new float[tensor.rows() * tensor.columns()];
    for (int row = 0; row < tensor.rows(); row++) {
      System.arraycopy(
          slopes.cells(), slopes.at(row, 0), gradient, row * tensor.columns(), tensor.columns());
    }
    return gradient;
  }

  private static double[][] weights(Perceptron.Dense layer) {
    double[][] weights = new double[layer.inputs()][layer.units()];
    for (int input = 0; input < layer.inputs(); input++) {
      for (int unit = 0; unit < layer.units(); unit++) {
        weights[input][unit] = layer.weight(input, unit);
      }
    }
    return weights;
  }
}
