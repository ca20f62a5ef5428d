package dev.opflow.neural.network;

import dev.opflow.neural.kernel.Cells;
import dev.opflow.neural.kernel.FloatMatrix;
import dev.opflow.neural.network.Tensor.Kind;

/** A learned factor on each input, with which a network soon mutes those that do not matter. */
final class ScaleStage implements Stage {
  private final Chunk chunk;
  private final Signal input;
  private final Signal output;
  private final FloatMatrix scales;
  private final FloatMatrix scaleGradient;

  ScaleStage(Chunk chunk, Parameters parameters, float[] gradient, Signal input, Signal output) {
    this.chunk = chunk;
    this.input = input;
    this.output = output;
    scales = parameters.matrix(Kind.INPUT_SCALES, 0);
    scaleGradient = parameters.tensor(Kind.INPUT_SCALES, 0).in(gradient);
  }

  @Override
  public void forward(int from, int to) {
    Cells.multiplyAdd(
        input.values(), scales, FloatMatrix.ZEROS, output.values(), from, to, input.width());
  }

  @Override
  public void gradient(Piece piece, boolean adds) {
    FloatMatrix start = adds ? scaleGradient : FloatMatrix.ZEROS;
    Cells.sumProducts(
        output.errors(), input.values(), start, scaleGradient, chunk.rows, input.width());
  }
}
