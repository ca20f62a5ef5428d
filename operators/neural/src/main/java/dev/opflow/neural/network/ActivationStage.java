package dev.opflow.neural.network;

import dev.opflow.neural.kernel.Activations;
import dev.opflow.neural.kernel.Spans;

/** A layer's activation and dropout, in place. */
final class ActivationStage implements Stage {
  private final Chunk chunk;
  private final Activation activation;
  private final float dropout;
  private final int layer;
  private final Signal signal;
  private final float[] slopes;

  ActivationStage(Chunk chunk, Architecture architecture, int layer, Signal signal) {
    this.chunk = chunk;
    this.layer = layer;
    this.signal = signal;
    activation = architecture.activation();
    dropout = (float) architecture.layers().get(layer).dropout();
    slopes = signal.spare();
  }

  @Override
  public void forward(int from, int to) {
    float[] values = signal.values().cells();
    activation.apply(values, slopes, signal.startOf(from), signal.startOf(to));
    float share = dropout * chunk.dropout;
    if (chunk.learns && share > 0) {
      Activations.drop(values, slopes, signal.startOf(from), signal.startOf(to), share, seed());
    }
  }

  @Override
  public void backward(int from, int to) {
    Spans.multiply(signal.errors().cells(), slopes, signal.startOf(from), signal.startOf(to));
  }

  /** Differs widely from one step, chunk or layer to the next. */
  private int seed() {
    long mixed = (chunk.seed + ((long) chunk.first << 8) + layer) * 0x9E3779B97F4A7C15L;
    return Long.hashCode((mixed ^ (mixed >>> 32)) * 0xBF58476D1CE4E5B9L);
  }
}
