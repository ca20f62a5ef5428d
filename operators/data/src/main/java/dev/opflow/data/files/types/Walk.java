package dev.opflow.data.files.types;

import static java.util.Objects.requireNonNull;

import dev.opflow.api.ProblemException;
import dev.opflow.api.Workers;
import dev.opflow.data.files.cells.Block;
import dev.opflow.data.files.cells.Cursor;
import dev.opflow.data.files.cells.Source;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.SortedMap;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.function.Consumer;
import java.util.function.Supplier;

/**
 * Works on the blocks of a table in parallel, and takes the results in order. One thread at a time
 * fetches a block while the others work on theirs, and only a few blocks are in memory at once.
 *
 * @param <R> what the work on a block gives
 */
final class Walk<R> {
  private static final int BLOCKS_PER_THREAD = 16;

  /** The work on each block. */
  interface Job<R> {
    /** Called for one block after another. Gives the part of the work that any thread may do. */
    Supplier<R> prepare(Block block, int index);
  }

  private final Cursor<Block> blocks;
  private final int lastBlock;
  private final Job<R> job;
  private final SortedMap<Integer, Supplier<R>> outcomes = new ConcurrentSkipListMap<>();
  private int nextIndex;
  private boolean isOver;

  private Walk(Cursor<Block> blocks, int lastBlock, Job<R> job) {
    this.blocks = blocks;
    this.lastBlock = lastBlock;
    this.job = job;
  }

  /** Results are taken on the calling thread, while no work is going on. */
  static <R> void through(
      Source source, int lastBlock, Workers workers, Job<R> job, Consumer<R> take)
      throws IOException {
    try (Cursor<Block> blocks = source.open()) {
      Walk<R> walk = new Walk<>(blocks, lastBlock, job);
      // The first block goes alone: most files have no second, and it refutes most readings.
      for (int count = 1;
          !walk.isOver;
          count = Math.min(2 * count, BLOCKS_PER_THREAD * workers.threads())) {
        workers.forEach(count, _ -> walk.workOnNext());
        walk.outcomes.values().forEach(outcome -> take.accept(outcome.get()));
        walk.outcomes.clear();
      }
    } catch (UncheckedIOException failure) {
      throw requireNonNull(failure.getCause());
    }
  }

  /** A failure waits for its turn, so that the first in the file is the one reported. */
  private void workOnNext() {
    int index = 0;
    try {
      Supplier<R> work;
      synchronized (this) {
        if (isOver) {
          return;
        }
        index = nextIndex++;
        isOver = true;
        Block block = blocks.next();
        if (block == null) {
          return;
        }
        work = job.prepare(block, index);
        isOver = index == lastBlock;
      }
      R result = work.get();
      outcomes.put(index, () -> result);
    } catch (IOException failure) {
      fail(index, new UncheckedIOException(failure));
    } catch (ProblemException problem) {
      fail(index, problem);
    }
  }

  private void fail(int index, RuntimeException failure) {
    outcomes.put(
        index,
        () -> {
          throw failure;
        });
  }
}
