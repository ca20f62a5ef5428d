package dev.opflow.deep;

import dev.opflow.deep.parts.DeepLayer;
import dev.opflow.deep.parts.Nonlinearity;
import dev.opflow.learning.encoding.EncodedRows;
import java.nio.FloatBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.UnaryOperator;

/**
 * Runs the built-in layers in plain arithmetic. Deeplearning4j takes seconds to load and about a
 * millisecond a call, which is far more than a few rows need.
 */
final class PlainForward implements Forward {
  /** What Deeplearning4j adds to a variance. */
  private static final double EPSILON = 1e-5;

  /** The sums of this many rows stay in the processor's cache. */
  private static final int BLOCK_ROWS = 32;

  private final Inlets inlets;

  /** For each embedded column, a vector for each of its indexes. */
  private final List<double[][]> embeddings = new ArrayList<>();

  private final List<UnaryOperator<double[][]>> stages = new ArrayList<>();
  private final int inputs;

  /** Reads the parameters in Deeplearning4j's order: the embeddings, then layer after layer. */
  PlainForward(Blueprint blueprint, float[] parameters) {
    inlets = blueprint.inlets();
    inputs = inlets.names().size();
    FloatBuffer unread = FloatBuffer.wrap(parameters);
    for (int column : inlets.embedded()) {
      embeddings.add(
          matrix(unread, inlets.unknownIndex(column) + 1, inlets.embeddingSizes()[column]));
    }
    int width = inputs;
    for (DeepLayer layer : blueprint.layers()) {
      switch (layer) {
        case DeepLayer.Dense(int units, Nonlinearity function) -> {
          stages.add(new Sums(matrix(unread, width, units), vector(unread, units)));
          stages.add(bending(function));
          width = units;
        }
        case DeepLayer.BatchNorm() -> stages.add(normalising(unread, width));
        case DeepLayer.Activation(Nonlinearity function) -> stages.add(bending(function));
        default -> {} // Dropout and noise act only in training.
      }
    }
    int outputs = blueprint.target().outputs();
    stages.add(new Sums(matrix(unread, width, outputs), vector(unread, outputs)));
  }

  /** Whether every layer is a built-in one. */
  static boolean knows(Blueprint blueprint) {
    return blueprint.layers().stream()
        .allMatch(layer -> layer.getClass().getEnclosingClass() == DeepLayer.class);
  }

  @Override
  public double[][] outputs(EncodedRows encoded, int[] rows) {
    double[][] signals = inputs(encoded, rows);
    for (UnaryOperator<double[][]> stage : stages) {
      signals = stage.apply(signals);
    }
    return signals;
  }

  @Override
  public int blockRows() {
    return BLOCK_ROWS;
  }

  private double[][] inputs(EncodedRows encoded, int[] rows) {
    double[][] signals = new double[rows.length][inputs];
    float[] direct = inlets.directInputs(encoded, rows);
    int directWidth = direct.length / rows.length;
    int[] embedded = inlets.embedded();
    for (int place = 0; place < rows.length; place++) {
      int filled = 0;
      for (; filled < directWidth; filled++) {
        signals[place][filled] = direct[place * directWidth + filled];
      }
      for (int index = 0; index < embedded.length; index++) {
        double[] vector =
            embeddings.get(index)[inlets.indexOf(encoded, rows[place], embedded[index])];
        System.arraycopy(vector, 0, signals[place], filled, vector.length);
        filled += vector.length;
      }
    }
    return signals;
  }

  private static UnaryOperator<double[][]> bending(Nonlinearity function) {
    return signals -> {
      for (double[] row : signals) {
        function.apply(row);
      }
      return signals;
    };
  }

  private static UnaryOperator<double[][]> normalising(FloatBuffer unread, int width) {
    double[] gains = vector(unread, width);
    double[] shifts = vector(unread, width);
    double[] means = vector(unread, width);
    double[] variances = vector(unread, width);
    Arrays.setAll(gains, unit -> gains[unit] / Math.sqrt(variances[unit] + EPSILON));
    return signals -> {
      for (double[] row : signals) {
        for (int unit = 0; unit < row.length; unit++) {
          row[unit] = (row[unit] - means[unit]) * gains[unit] + shifts[unit];
        }
      }
      return signals;
    };
  }

  private static double[] vector(FloatBuffer unread, int length) {
    return matrix(unread, 1, length)[0];
  }

  /** Deeplearning4j stores a matrix column after column. */
  private static double[][] matrix(FloatBuffer unread, int rows, int columns) {
    double[][] matrix = new double[rows][columns];
    for (int column = 0; column < columns; column++) {
      for (double[] row : matrix) {
        row[column] = unread.get();
      }
    }
    return matrix;
  }

  /** Weighted sums. The weights have a row for each input. */
  private record Sums(double[][] weights, double[] biases) implements UnaryOperator<double[][]> {
    @Override
    public double[][] apply(double[][] signals) {
      double[][] sums = new double[signals.length][];
      Arrays.setAll(sums, _ -> biases.clone());
      int input = 0;
      for (; input + 4 <= weights.length; input += 4) {
        for (int row = 0; row < sums.length; row++) {
          addFour(signals[row], input, sums[row]);
        }
      }
      for (; input < weights.length; input++) {
        for (int row = 0; row < sums.length; row++) {
          addOne(signals[row][input], weights[input], sums[row]);
        }
      }
      return sums;
    }

    /** Four inputs at once save three of four stores. The loop runs on vectors. */
    private void addFour(double[] signal, int input, double[] sums) {
      double a = signal[input];
      double b = signal[input + 1];
      double c = signal[input + 2];
      double d = signal[input + 3];
      double[] ofA = weights[input];
      double[] ofB = weights[input + 1];
      double[] ofC = weights[input + 2];
      double[] ofD = weights[input + 3];
      for (int unit = 0; unit < sums.length; unit++) {
        sums[unit] += a * ofA[unit] + b * ofB[unit] + (c * ofC[unit] + d * ofD[unit]);
      }
    }

    private static void addOne(double value, double[] weights, double[] sums) {
      for (int unit = 0; unit < sums.length; unit++) {
        sums[unit] += value * weights[unit];
      }
    }
  }
}
