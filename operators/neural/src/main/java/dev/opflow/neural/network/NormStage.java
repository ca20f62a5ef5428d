package dev.opflow.neural.network;

import static dev.opflow.neural.kernel.FloatMatrix.ONES;
import static dev.opflow.neural.kernel.FloatMatrix.ZEROS;

import dev.opflow.neural.kernel.Cells;
import dev.opflow.neural.kernel.FloatMatrix;
import dev.opflow.neural.network.Tensor.Kind;

/** Batch normalisation: y = γ·(x − μ) / √(σ² + ε) + β. */
final class NormStage implements Stage.Gathering {
  static final float EPSILON = 1e-5f;

  private final Chunk chunk;
  private final Signal input;
  private final Signal output;
  private final int width;
  private final FloatMatrix gains;
  private final FloatMatrix shifts;
  private final FloatMatrix runningMeans;
  private final FloatMatrix runningVariances;
  private final FloatMatrix gainGradient;
  private final FloatMatrix shiftGradient;

  /** 1 / √(σ² + ε). */
  private final FloatMatrix precisions;

  /** γ times the precision. */
  private final FloatMatrix factors;

  private final FloatMatrix sums;
  private final FloatMatrix products;
  private final FloatMatrix offsets;
  private final FloatMatrix pulls;

  NormStage(
      Chunk chunk,
      Parameters parameters,
      float[] gradient,
      int layer,
      Signal input,
      Signal output) {
    this.chunk = chunk;
    this.input = input;
    this.output = output;
    width = input.width();
    gains = parameters.matrix(Kind.GAINS, layer);
    shifts = parameters.matrix(Kind.SHIFTS, layer);
    runningMeans = parameters.matrix(Kind.MEANS, layer);
    runningVariances = parameters.matrix(Kind.VARIANCES, layer);
    gainGradient = parameters.tensor(Kind.GAINS, layer).in(gradient);
    shiftGradient = parameters.tensor(Kind.SHIFTS, layer).in(gradient);
    precisions = row();
    factors = row();
    sums = row();
    products = row();
    offsets = row();
    pulls = row();
  }

  /** Centres the input in place, and finds its spread. */
  @Override
  public void gatherValues() {
    int rows = chunk.rows;
    FloatMatrix values = input.values();
    if (chunk.learns) {
      Cells.sumProducts(values, ONES, ZEROS, sums, rows, width);
    }
    for (int unit = 0; unit < width; unit++) {
      offsets.cells()[unit] =
          chunk.learns ? -sums.cells()[unit] / rows : -runningMeans.get(0, unit);
    }
    Cells.multiplyAdd(values, ONES, offsets, values, 0, rows, width);
    if (chunk.learns) {
      Cells.sumProducts(values, values, ZEROS, products, rows, width);
      remember();
    }
    for (int unit = 0; unit < width; unit++) {
      float variance = chunk.learns ? products.cells()[unit] / rows : runningVariances.get(0, unit);
      precisions.cells()[unit] = 1 / (float) Math.sqrt(variance + EPSILON);
      factors.cells()[unit] = gains.get(0, unit) * precisions.cells()[unit];
    }
  }

  @Override
  public void forward(int from, int to) {
    Cells.multiplyAdd(input.values(), factors, shifts, output.values(), from, to, width);
  }

  /** With x centred, dx = factor·(dy − mean(dy) − x·precision²·mean(x·dy)). */
  @Override
  public void gatherErrors() {
    Cells.sumProducts(output.errors(), ONES, ZEROS, sums, chunk.rows, width);
    Cells.sumProducts(output.errors(), input.values(), ZEROS, products, chunk.rows, width);
    for (int unit = 0; unit < width; unit++) {
      float share = -factors.cells()[unit] / chunk.rows;
      float precision = precisions.cells()[unit];
      offsets.cells()[unit] = share * sums.cells()[unit];
      pulls.cells()[unit] = share * precision * precision * products.cells()[unit];
    }
  }

  @Override
  public void backward(int from, int to) {
    Cells.multiplyAdd(output.errors(), factors, offsets, input.errors(), from, to, width);
    Cells.multiplyAdd(input.values(), pulls, input.errors(), input.errors(), from, to, width);
  }

  @Override
  public void gradient(Piece piece, boolean adds) {
    if (piece.tensor().kind() == Kind.GAINS) {
      Cells.multiplyAdd(
          products, precisions, adds ? gainGradient : ZEROS, gainGradient, 0, 1, width);
    } else {
      Cells.multiplyAdd(sums, ONES, adds ? shiftGradient : ZEROS, shiftGradient, 0, 1, width);
    }
  }

  private void remember() {
    float recency = chunk.recency;
    if (recency == 0 || chunk.rows < 2) {
      return;
    }
    for (int unit = 0; unit < width; unit++) {
      float mean = -offsets.cells()[unit];
      float variance = products.cells()[unit] / chunk.rows;
      runningMeans.set(0, unit, (1 - recency) * runningMeans.get(0, unit) + recency * mean);
      runningVariances.set(
          0, unit, (1 - recency) * runningVariances.get(0, unit) + recency * variance);
    }
  }

  private FloatMatrix row() {
    return FloatMatrix.repeating(new float[FloatMatrix.paddedColumns(width)], 0);
  }
}
