package dev.opflow.neural;

/** How a fit with that design and that many training rows uses a cluster. */
record Placement(Design design, long rows) {
  /** A table with no more rows than this is small. */
  private static final int SMALL = 10_000;

  /** Rows times parameters times epochs that one core gets through in some seconds. */
  private static final double QUICK = 1e11;

  /** A shard that is averaged needs enough rows to stand for all. */
  private static final int MIN_AVERAGED_ROWS = 2_000;

  /** A shard that is summed needs enough rows to hold some back. */
  private static final int MIN_SUMMED_ROWS = 50;

  /** Beyond this, a slot takes several shards in turn, so that none outgrows its memory. */
  private static final long MAX_SHARD_CELLS = 1 << 25;

  /**
   * Whether the whole fit is one task, since jobs would take longer than their work. L-BFGS loses
   * nothing by shards, so it is one task only where the rows lie together already.
   */
  boolean isOneTask(int features, int outputs, int partitions) {
    double work =
        (double) rows
            * design.architecture(features, outputs).parameters()
            * design.networks()
            * design.regimen().maxIterations();
    return (design.solver() != Solver.LBFGS || partitions == 1) && rows <= SMALL && work <= QUICK;
  }

  /**
   * One shard for each slot, or fewer: each must have rows enough, and their mean must keep up with
   * one machine.
   */
  int shards(int slots, int features) {
    boolean sums = design.solver() == Solver.LBFGS;
    int fewest = Math.toIntExact(Math.ceilDiv(rows * features, MAX_SHARD_CELLS));
    long most = rows / (sums ? MIN_SUMMED_ROWS : MIN_AVERAGED_ROWS);
    int shards = Math.clamp(most, 1, slots * Math.ceilDiv(fewest, slots));
    while (!sums && shards > fewest && !Rhythm.of(design, rows, shards).keepsUp()) {
      shards--;
    }
    return shards;
  }
}
