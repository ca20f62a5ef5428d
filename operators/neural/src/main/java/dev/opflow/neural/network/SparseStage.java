package dev.opflow.neural.network;

import dev.opflow.neural.kernel.FloatMatrix;
import dev.opflow.neural.kernel.Spans;
import java.util.Arrays;

/** The weighted sums of a first layer whose inputs are nearly all 0, as one-hot categories are. */
final class SparseStage implements Stage {
  private final Chunk chunk;
  private final DenseStage dense;
  private final int width;

  /** For each row, the inputs that are not 0, and their values. */
  private final int[][] active;

  private final float[][] values;
  private final int[] counts;

  SparseStage(Chunk chunk, DenseStage dense, int capacity, int activeInputs) {
    this.chunk = chunk;
    this.dense = dense;
    width = FloatMatrix.paddedColumns(dense.output.width());
    active = new int[capacity][activeInputs];
    values = new float[capacity][activeInputs];
    counts = new int[capacity];
  }

  @Override
  public void forward(int from, int to) {
    float[] sums = dense.output.values().cells();
    FloatMatrix weights = dense.weights;
    for (int row = from; row < to; row++) {
      findActive(row);
      int start = dense.output.startOf(row);
      System.arraycopy(dense.biases.cells(), dense.biases.offset(), sums, start, width);
      for (int index = 0; index < counts[row]; index++) {
        Spans.addMultiple(
            sums,
            start,
            values[row][index],
            weights.cells(),
            weights.at(active[row][index], 0),
            width);
      }
    }
  }

  @Override
  public void backward(int from, int to) {
    dense.backward(from, to);
  }

  @Override
  public void gradient(Piece piece, boolean adds) {
    if (piece.tensor().kind() == Tensor.Kind.BIASES) {
      dense.gradient(piece, adds);
      return;
    }
    FloatMatrix gradient = dense.weightGradient;
    float[] errors = dense.output.errors().cells();
    if (!adds) {
      Arrays.fill(gradient.cells(), piece.from(), piece.to(), 0);
    }
    for (int row = 0; row < chunk.rows; row++) {
      for (int index = 0; index < counts[row]; index++) {
        int input = active[row][index];
        if (input >= piece.fromRow() && input < piece.toRow()) {
          Spans.addMultiple(
              gradient.cells(),
              gradient.at(input, 0),
              values[row][index],
              errors,
              dense.output.startOf(row),
              width);
        }
      }
    }
  }

  private void findActive(int row) {
    float[] inputs = dense.input.values().cells();
    int start = dense.input.startOf(row);
    counts[row] = Spans.findNonZeros(inputs, start, dense.input.startOf(row + 1), active[row]);
    for (int index = 0; index < counts[row]; index++) {
      values[row][index] = inputs[start + active[row][index]];
    }
  }
}
