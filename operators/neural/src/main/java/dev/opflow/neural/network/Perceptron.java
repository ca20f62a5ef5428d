package dev.opflow.neural.network;

import dev.opflow.learning.encoding.EncodedRows;
import dev.opflow.neural.kernel.FloatMatrix;
import dev.opflow.neural.kernel.Products;
import dev.opflow.neural.network.Tensor.Kind;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * A trained network as plain data: weighted sums, with the activation between them. Input scales
 * and batch normalisation are folded into the weights.
 */
public record Perceptron(List<Dense> layers, Activation activation) {
  private static final int BLOCK_ROWS = 64;

  /**
   * One layer.
   *
   * @param biases one for each unit, and then zeros up to a multiple of 16
   * @param weights for each input, a row like that of the biases
   */
  public record Dense(int inputs, int units, float[] weights, float[] biases) {
    /** The weight of an input in a unit's sum. */
    public float weight(int input, int unit) {
      return weights[input * biases.length + unit];
    }

    /** A product needs a term, so without any inputs there is one whose weights are 0. */
    private Dense from(int[] kept) {
      int count = Math.max(1, kept.length);
      int length = biases.length;
      float[] own = new float[count * length];
      for (int input = 0; input < kept.length; input++) {
        System.arraycopy(weights, kept[input] * length, own, input * length, length);
      }
      return new Dense(count, units, own, biases);
    }
  }

  /** Rows of inputs. */
  @FunctionalInterface
  public interface Inputs {
    /** Writes the inputs of a row. */
    void copy(int row, float[] into, int offset);
  }

  /** This network with the weights of these inputs alone. */
  public Perceptron from(int[] inputs) {
    List<Dense> narrowed = new ArrayList<>(layers);
    narrowed.set(0, layers.getFirst().from(inputs));
    return new Perceptron(narrowed, activation);
  }

  /** The network as it predicts with these parameters. */
  public static Perceptron of(Parameters parameters) {
    Architecture architecture = parameters.architecture();
    return new Perceptron(
        IntStream.range(0, architecture.layers().size())
            .mapToObj(layer -> fold(parameters, layer))
            .toList(),
        architecture.activation());
  }

  /** For each unit of the last layer, its sum for every row. */
  public double[][] outputs(EncodedRows rows) {
    double[][] outputs = new double[layers.getLast().units()][rows.rowCount()];
    addOutputs(rows, 0, rows.rowCount(), 1, outputs);
    return outputs;
  }

  /** Adds a share of the {@link #outputs} of some rows to the same places in the totals. */
  public void addOutputs(EncodedRows rows, int from, int to, double share, double[][] totals) {
    addOutputs(
        rows::copyInputs,
        FloatMatrix.repeating(layers.getFirst().biases(), 0),
        from,
        to,
        share,
        totals);
  }

  /**
   * The same, where the first layer's sums start from a row of that matrix, and not from its
   * biases.
   */
  public void addOutputs(
      Inputs rows, FloatMatrix starts, int from, int to, double share, double[][] totals) {
    int capacity = Math.min(BLOCK_ROWS, to - from);
    FloatMatrix[] signals = new FloatMatrix[layers.size() + 1];
    signals[0] = FloatMatrix.of(capacity, layers.getFirst().inputs());
    int largest = 0;
    for (int layer = 0; layer < layers.size(); layer++) {
      signals[layer + 1] = FloatMatrix.of(capacity, layers.get(layer).units());
      largest = Math.max(largest, signals[layer + 1].cells().length);
    }
    float[] slopes = new float[largest];
    for (int first = from; first < to; first += capacity) {
      int count = Math.min(capacity, to - first);
      for (int row = 0; row < count; row++) {
        rows.copy(first + row, signals[0].cells(), signals[0].at(row, 0));
      }
      forward(signals, starts.from(first, 0), slopes, count);
      add(signals[layers.size()], count, share, totals, first);
    }
  }

  private void forward(FloatMatrix[] signals, FloatMatrix starts, float[] slopes, int rows) {
    for (int layer = 0; layer < layers.size(); layer++) {
      Dense dense = layers.get(layer);
      FloatMatrix sums = signals[layer + 1];
      FloatMatrix weights = new FloatMatrix(dense.weights(), 0, dense.biases().length, 1);
      Products.multiply(
          signals[layer],
          weights,
          layer == 0 ? starts : FloatMatrix.repeating(dense.biases(), 0),
          sums,
          0,
          rows,
          dense.inputs(),
          dense.units());
      if (layer < layers.size() - 1) {
        activation.apply(sums.cells(), slopes, 0, sums.at(rows, 0));
      }
    }
  }

  private static void add(FloatMatrix sums, int rows, double share, double[][] totals, int first) {
    for (int unit = 0; unit < totals.length; unit++) {
      for (int row = 0; row < rows; row++) {
        totals[unit][first + row] += share * sums.get(row, unit);
      }
    }
  }

  private static Dense fold(Parameters parameters, int layer) {
    Architecture architecture = parameters.architecture();
    int inputs = architecture.inputsOf(layer);
    int units = architecture.layers().get(layer).width();
    float[] biases = new float[FloatMatrix.paddedColumns(units)];
    float[] factors = new float[units];
    Arrays.fill(factors, 1);
    System.arraycopy(
        parameters.values(), parameters.tensor(Kind.BIASES, layer).offset(), biases, 0, units);
    if (architecture.layers().get(layer).normalises()) {
      foldNormalisation(parameters, layer, factors, biases);
    }
    FloatMatrix scales =
        layer == 0 && architecture.scalesInputs()
            ? parameters.matrix(Kind.INPUT_SCALES, 0)
            : FloatMatrix.ONES;
    FloatMatrix learned = parameters.matrix(Kind.WEIGHTS, layer);
    float[] weights = new float[inputs * biases.length];
    for (int input = 0; input < inputs; input++) {
      for (int unit = 0; unit < units; unit++) {
        weights[input * biases.length + unit] =
            scales.get(0, input) * learned.get(input, unit) * factors[unit];
      }
    }
    return new Dense(inputs, units, weights, biases);
  }

  private static void foldNormalisation(
      Parameters parameters, int layer, float[] factors, float[] biases) {
    FloatMatrix gains = parameters.matrix(Kind.GAINS, layer);
    FloatMatrix shifts = parameters.matrix(Kind.SHIFTS, layer);
    FloatMatrix means = parameters.matrix(Kind.MEANS, layer);
    FloatMatrix variances = parameters.matrix(Kind.VARIANCES, layer);
    for (int unit = 0; unit < factors.length; unit++) {
      factors[unit] =
          gains.get(0, unit) / (float) Math.sqrt(variances.get(0, unit) + NormStage.EPSILON);
      biases[unit] = (biases[unit] - means.get(0, unit)) * factors[unit] + shifts.get(0, unit);
    }
  }
}
