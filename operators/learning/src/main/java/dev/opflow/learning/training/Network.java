package dev.opflow.learning.training;

/**
 * A network with its solver, as the {@link Trainer} drives it. One thread calls it at a time.
 *
 * <p>Both passes take every batch of a {@link Batches}, and tell it the batch's loss and each row's
 * guess.
 */
public interface Network {
  /** Takes one step of the solver on each batch, at that batch's rate. */
  void learn(Batches batches);

  /** Predicts each batch as the finished model would, and learns nothing. */
  void score(Batches batches);

  /** What L1 and L2 add to the mean loss of a batch of that many rows, at the present weights. */
  double penalty(double batchSize);

  /** Remembers the weights that are scored now, in place of any that were remembered before. */
  void keep();

  /** Goes back to the weights that were kept. */
  void restore();

  /** Whether the solver itself finds that further steps would change nothing. */
  default boolean hasConverged() {
    return false;
  }
}
