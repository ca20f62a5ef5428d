package dev.opflow.neural.network;

import dev.opflow.neural.kernel.Cells;
import dev.opflow.neural.kernel.FloatMatrix;

/**
 * A learned factor on each input, in place, with which a network soon mutes those that do not
 * matter. Their gradient {@link Parameters#differentiateScales follows from} that of the weights.
 */
record ScaleStage(FloatMatrix scales, Signal signal) implements Stage {
  @Override
  public void forward(int from, int to) {
    FloatMatrix values = signal.values();
    Cells.multiplyAdd(values, scales, FloatMatrix.ZEROS, values, from, to, signal.width());
  }
}
