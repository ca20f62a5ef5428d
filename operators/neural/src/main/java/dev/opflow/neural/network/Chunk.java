package dev.opflow.neural.network;

import dev.opflow.learning.training.Batches;

/** The rows of a batch that a {@link Pass} has in hand, and how it is to treat them. */
final class Chunk {
  Batches batch;

  /** The place in the batch of the first row. */
  int first;

  int rows;

  /** False while the network only predicts. */
  boolean learns;

  /** The factor on every dropout rate. */
  float dropout;

  /** Decides which units drop out. */
  long seed;

  /** The weight of this chunk in the running statistics of batch normalisation. */
  float recency;

  @SuppressWarnings("NullAway.Init") // A pass sets the batch before any stage runs.
  Chunk() {}
}
