package dev.opflow.neural.network;

import dev.opflow.neural.kernel.FloatMatrix;

/**
 * What a network's steps look like, from which follows how they are divided. The division decides
 * the order of sums, so nothing here may depend on the number of threads.
 *
 * @param batchRows the rows in a full batch
 * @param activeInputs the most inputs of a row that are not 0
 * @param isAlone false if other networks train beside this one, and so keep the other threads busy
 */
public record Workload(int batchRows, int activeInputs, boolean isAlone) {
  /** Batch normalisation takes its statistics over at most this many rows at a time. */
  private static final int MAX_NORMALISED_ROWS = 2_048;

  private static final int MAX_CHUNK_ROWS = 512;
  private static final int MAX_SHARD_CHUNK_ROWS = 128;
  private static final int MAX_SHARDS = 8;
  static final int MIN_SHARD_ROWS = 64;

  /** Beyond this, a gradient for each shard takes too much memory. */
  private static final int MAX_SHARDED_PARAMETERS = 200_000;

  /** A thread needs this many rows times parameters in a step to be worth its handovers. */
  private static final long WORK_PER_SHARDING_THREAD = 600_000;

  private static final long WORK_PER_THREAD = 3_000_000;

  /** Adding one row of weights costs as much as multiplying by this many. */
  private static final int COST_OF_SPARSENESS = 10;

  /** Whether the first layer had better look at the active inputs only. */
  boolean isSparse(Architecture architecture) {
    return (long) activeInputs * COST_OF_SPARSENESS <= architecture.inputs();
  }

  /**
   * Shards exchange gradients, and threads within one pass exchange sums. The smaller is better.
   */
  int shards(Architecture architecture) {
    long sums =
        (long) batchRows * architecture.layers().stream().mapToInt(Architecture.Layer::width).sum();
    boolean pays =
        isAlone
            && !architecture.normalises()
            && architecture.parameters() <= Math.min(sums, MAX_SHARDED_PARAMETERS);
    return pays ? Math.clamp(Integer.highestOneBit(batchRows / MIN_SHARD_ROWS), 1, MAX_SHARDS) : 1;
  }

  /** The most rows that a pass holds at once. */
  int chunkRows(Architecture architecture) {
    if (shards(architecture) > 1) {
      return MAX_SHARD_CHUNK_ROWS;
    }
    return Math.clamp(
        batchRows,
        MIN_SHARD_ROWS,
        architecture.normalises() ? MAX_NORMALISED_ROWS : MAX_CHUNK_ROWS);
  }

  /** The most threads that pay off. */
  int threads(Architecture architecture) {
    long skipped =
        isSparse(architecture)
            ? (long) (architecture.inputs() - activeInputs)
                * architecture.layers().getFirst().width()
            : 0;
    long work = batchRows * (architecture.parameters() - skipped);
    int shards = shards(architecture);
    if (shards > 1) {
      return Math.clamp(work / WORK_PER_SHARDING_THREAD, 1, shards);
    }
    return isAlone
        ? Math.clamp(
            work / WORK_PER_THREAD, 1, Math.ceilDiv(chunkRows(architecture), FloatMatrix.ROW_UNIT))
        : 1;
  }
}
