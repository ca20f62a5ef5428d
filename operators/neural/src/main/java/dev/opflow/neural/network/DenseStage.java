package dev.opflow.neural.network;

import dev.opflow.neural.kernel.Cells;
import dev.opflow.neural.kernel.FloatMatrix;
import dev.opflow.neural.kernel.Products;
import dev.opflow.neural.network.Tensor.Kind;
import java.util.Arrays;

/** The weighted sums of one layer. */
final class DenseStage implements Stage {
  private final Chunk chunk;
  final Signal input;
  final Signal output;
  private final FloatMatrix inputByColumn;
  final FloatMatrix weights;
  final FloatMatrix transpose;
  final FloatMatrix biases;
  final FloatMatrix weightGradient;
  private final FloatMatrix biasGradient;
  final boolean passesErrorsBack;

  DenseStage(
      Chunk chunk,
      Parameters parameters,
      float[] gradient,
      int layer,
      Signal input,
      Signal output) {
    this.chunk = chunk;
    this.input = input;
    this.output = output;
    inputByColumn = input.values().transposed();
    weights = parameters.matrix(Kind.WEIGHTS, layer);
    transpose = parameters.transposeOf(layer);
    biases = parameters.matrix(Kind.BIASES, layer);
    weightGradient = parameters.tensor(Kind.WEIGHTS, layer).in(gradient);
    biasGradient = parameters.tensor(Kind.BIASES, layer).in(gradient);
    passesErrorsBack = parameters.passesErrorsBack(layer);
  }

  @Override
  public void forward(int from, int to) {
    Products.multiply(
        input.values(), weights, biases, output.values(), from, to, input.width(), output.width());
  }

  @Override
  public void backward(int from, int to) {
    if (passesErrorsBack) {
      Products.multiply(
          output.errors(),
          transpose,
          FloatMatrix.ZEROS,
          input.errors(),
          from,
          to,
          output.width(),
          input.width());
    }
  }

  @Override
  public void gradient(Piece piece, boolean adds) {
    if (piece.tensor().kind() == Kind.BIASES) {
      FloatMatrix start = adds ? biasGradient : FloatMatrix.ZEROS;
      Cells.sumProducts(
          output.errors(), FloatMatrix.ONES, start, biasGradient, chunk.rows, output.width());
      return;
    }
    FloatMatrix start = adds ? weightGradient : FloatMatrix.ZEROS;
    Products.multiply(
        inputByColumn,
        output.errors(),
        start,
        weightGradient,
        piece.fromRow(),
        piece.toRow(),
        chunk.rows,
        output.width());
    if (piece.toRow() == input.width()) {
      // A sigmoid leaves 0.5 in the padding of the input, from which nothing may be learned.
      Arrays.fill(weightGradient.cells(), piece.to(), piece.tensor().end(), 0);
    }
  }
}
