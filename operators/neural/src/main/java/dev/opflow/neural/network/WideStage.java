package dev.opflow.neural.network;

import dev.opflow.neural.kernel.FloatMatrix;
import dev.opflow.neural.kernel.Products;
import dev.opflow.neural.kernel.Spans;
import java.util.function.IntConsumer;

/**
 * The weighted sums of a layer with many more weights than a batch has values. Threads divide its
 * inputs instead of the rows, so that each reads only the half of the weights that it also updates,
 * and sums travel between cores instead of weights.
 */
final class WideStage implements Stage.Gathering {
  /** A layer with this many weights is wide. */
  private static final int MIN_WEIGHTS = 100_000;

  private final Chunk chunk;
  private final Crew crew;
  private final DenseStage dense;
  private final Signal output;
  private final Half[] halves;
  private final IntConsumer sumHalf = this::sumHalf;
  private final IntConsumer blameHalf = this::blameHalf;

  /** Some of the layer's inputs, with all that belongs to them. */
  private record Half(
      int width,
      FloatMatrix values,
      FloatMatrix errors,
      FloatMatrix weights,
      FloatMatrix transpose,
      FloatMatrix start,
      FloatMatrix sums) {}

  WideStage(Chunk chunk, Crew crew, DenseStage dense) {
    this.chunk = chunk;
    this.crew = crew;
    this.dense = dense;
    output = dense.output;
    int width = dense.input.width();
    int middle = FloatMatrix.paddedColumns(width / 2);
    FloatMatrix partialSums = new FloatMatrix(output.spare(), 0, output.values().rowStep(), 1);
    halves =
        new Half[] {
          half(0, middle, dense.biases, output.values()),
          half(middle, width, FloatMatrix.ZEROS, partialSums)
        };
  }

  /** Whether this stage suits a layer. */
  static boolean suits(int inputs, int units) {
    return inputs >= 4 * FloatMatrix.COLUMN_UNIT && (long) inputs * units >= MIN_WEIGHTS;
  }

  @Override
  public void gatherValues() {
    crew.run(2 * blocks(), sumHalf);
  }

  @Override
  public void forward(int from, int to) {
    float[] sums = output.values().cells();
    Spans.combine(
        sums, 1, halves[1].sums().cells(), 1, sums, output.startOf(from), output.startOf(to));
  }

  @Override
  public void gatherErrors() {
    if (dense.passesErrorsBack) {
      crew.run(2 * blocks(), blameHalf);
    }
  }

  @Override
  public void gradient(Piece piece, boolean adds) {
    dense.gradient(piece, adds);
  }

  private void sumHalf(int task) {
    Half half = halves[task / blocks()];
    int block = task % blocks();
    Products.multiply(
        half.values(),
        half.weights(),
        half.start(),
        half.sums(),
        startOf(block),
        startOf(block + 1),
        half.width(),
        output.width());
  }

  private void blameHalf(int task) {
    Half half = halves[task / blocks()];
    int block = task % blocks();
    Products.multiply(
        output.errors(),
        half.transpose(),
        FloatMatrix.ZEROS,
        half.errors(),
        startOf(block),
        startOf(block + 1),
        output.width(),
        half.width());
  }

  /** More than two threads divide the rows as well. */
  private int blocks() {
    return Math.max(1, crew.size() / 2);
  }

  private int startOf(int block) {
    return FloatMatrix.paddedRows(chunk.rows * block / blocks());
  }

  private Half half(int from, int to, FloatMatrix start, FloatMatrix sums) {
    return new Half(
        to - from,
        dense.input.values().from(0, from),
        dense.input.errors().from(0, from),
        dense.weights.from(from, 0),
        dense.transpose.from(0, from),
        start,
        sums);
  }
}
