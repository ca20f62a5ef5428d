package dev.opflow.neural.network;

import dev.opflow.neural.kernel.FloatMatrix;

/**
 * What passes between two stages, with a row for each example.
 *
 * @param errors the slope of the loss in each value
 */
record Signal(int width, FloatMatrix values, FloatMatrix errors) {
  static Signal of(int rows, int width) {
    return new Signal(width, FloatMatrix.of(rows, width), FloatMatrix.of(rows, width));
  }

  /** Where a row starts in either array. */
  int startOf(int row) {
    return values.at(row, 0);
  }

  /** A further array of the same layout. */
  float[] spare() {
    return new float[values.cells().length];
  }
}
