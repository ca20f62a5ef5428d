package dev.opflow.neural.network;

import java.util.List;
import java.util.stream.IntStream;

/**
 * The shape of a network. A hidden layer is a weighted sum, batch normalisation if it is asked for,
 * the activation and dropout, in that order.
 *
 * @param scalesInputs whether each input is first multiplied by a learned factor
 * @param layers the hidden layers, and then the output layer
 */
public record Architecture(
    int inputs, boolean scalesInputs, List<Layer> layers, Activation activation) {
  /**
   * One layer. Its weights add (l1·Σ|w| + l2·Σw² / 2) / rows to the mean loss of a batch, as in
   * scikit-learn.
   */
  public record Layer(int width, boolean normalises, double dropout, double l1, double l2) {}

  /** The number of values that a layer takes in. */
  public int inputsOf(int layer) {
    return layer == 0 ? inputs : layers.get(layer - 1).width();
  }

  /** The numbers that a layer learns. */
  public long parametersOf(int layer) {
    long perUnit = inputsOf(layer) + 1L + (layers.get(layer).normalises() ? 2 : 0);
    return perUnit * layers.get(layer).width() + (layer == 0 && scalesInputs ? inputs : 0);
  }

  /** The numbers that the network learns. */
  public long parameters() {
    return IntStream.range(0, layers.size()).mapToLong(this::parametersOf).sum();
  }

  /** The same network for a share of each batch, which bears that share of the penalty. */
  public Architecture forShare(double share) {
    List<Layer> shared =
        layers.stream()
            .map(
                layer ->
                    new Layer(
                        layer.width,
                        layer.normalises,
                        layer.dropout,
                        share * layer.l1,
                        share * layer.l2))
            .toList();
    return new Architecture(inputs, scalesInputs, shared, activation);
  }

  /** Whether any layer has batch normalisation. */
  public boolean normalises() {
    return layers.stream().anyMatch(Layer::normalises);
  }
}
