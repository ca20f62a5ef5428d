package dev.opflow.neural.network;

import dev.opflow.neural.kernel.FloatMatrix;

/** Fetches the rows' inputs. */
record InputStage(Chunk chunk, Signal output) implements Stage {
  @Override
  public void forward(int from, int to) {
    FloatMatrix values = output.values();
    chunk.batch.copyInputs(
        chunk.first + from, chunk.first + to, values.cells(), values.at(from, 0), values.rowStep());
  }
}
