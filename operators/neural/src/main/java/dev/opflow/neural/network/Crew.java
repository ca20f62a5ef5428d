package dev.opflow.neural.network;

import dev.opflow.api.Workers;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLongArray;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Threads that share tasks of a few microseconds each. Waking a thread takes longer than that, so
 * helpers spin between tasks. The leader never waits for one to turn up: it does what nobody
 * claims.
 */
public final class Crew {
  /** After each shift the helpers go back to the run, which may have better work for them. */
  private static final long SHIFT_NANOS = 100_000_000;

  private static final long BREAK_NANOS = 20_000;
  private static final int SPINS_BEFORE_YIELDING = 500;
  private static final int TASK_BITS = 8;
  private static final int MAX_TASKS = (1 << TASK_BITS) - 1;

  /** Longs this far apart are in different cache lines. */
  private static final int SPACING = 8;

  private final Workers workers;
  private final int size;

  /** For each task, the last round in which it was claimed. */
  private final AtomicLongArray claims;

  private final AtomicInteger helpers = new AtomicInteger();
  private final AtomicInteger finished = new AtomicInteger();
  private final AtomicReference<@Nullable Throwable> failure = new AtomicReference<>();
  private IntConsumer task = _ -> {};
  private int firstIndex;

  /** The round's number and, in the low bits, its count of tasks. Writing it starts the round. */
  private volatile long round;

  private volatile boolean onShift;

  /** A crew of at most that many of the workers. */
  public Crew(Workers workers, int size) {
    this.workers = workers;
    this.size = Math.clamp(size, 1, workers.threads());
    claims = new AtomicLongArray(this.size == 1 ? 0 : MAX_TASKS * SPACING);
  }

  /**
   * Repeats the work until it gives false, with helpers standing by for its calls of {@link #run}.
   */
  public void repeat(BooleanSupplier work) {
    AtomicBoolean goesOn = new AtomicBoolean(true);
    while (goesOn.get()) {
      onShift = true;
      workers.forEach(
          size,
          member -> {
            if (member == 0) {
              goesOn.set(lead(work));
            } else {
              help(member);
            }
          });
      if (size > 1 && goesOn.get()) {
        // The helpers must be back before they can be asked again.
        LockSupport.parkNanos(BREAK_NANOS);
      }
    }
  }

  int size() {
    return size;
  }

  /** A crew of just the calling thread. */
  Crew alone() {
    return new Crew(workers, 1);
  }

  /** Runs the task for each index below the count, and waits. */
  void run(int count, IntConsumer newTask) {
    if (count == 1 || helpers.get() == 0) {
      for (int index = 0; index < count; index++) {
        workers.checkCancelled();
        newTask.accept(index);
      }
      return;
    }
    task = newTask;
    for (firstIndex = 0; firstIndex < count; firstIndex += MAX_TASKS) {
      workers.checkCancelled();
      runRound(Math.min(MAX_TASKS, count - firstIndex));
    }
  }

  private void runRound(int count) {
    finished.set(0);
    long next = ((round >>> TASK_BITS) + 1) << TASK_BITS | count;
    round = next;
    work(next, 0);
    for (int spins = 0; finished.get() < count; spins++) {
      pause(spins);
    }
    switch (failure.get()) {
      case null -> {}
      case Error error -> throw error;
      case Throwable exception -> throw (RuntimeException) exception;
    }
  }

  private boolean lead(BooleanSupplier work) {
    try {
      long end = System.nanoTime() + SHIFT_NANOS;
      while (work.getAsBoolean()) {
        if (System.nanoTime() - end > 0) {
          return true;
        }
      }
      return false;
    } finally {
      onShift = false;
    }
  }

  private void help(int member) {
    helpers.incrementAndGet();
    long seen = 0;
    for (int spins = 0; onShift; spins++) {
      long current = round;
      if (current == seen) {
        pause(spins);
      } else {
        work(current, member);
        seen = current;
        spins = 0;
      }
    }
    helpers.decrementAndGet();
  }

  /**
   * Each member starts at a place of its own, and odd ones go backwards. So a task mostly falls to
   * the same member each time, whose cache still holds its data.
   */
  private void work(long current, int member) {
    int count = (int) (current & MAX_TASKS);
    boolean backwards = member % 2 == 1;
    int start = backwards ? (member + 1) * count / size - 1 : member * count / size;
    int done = 0;
    for (int step = 0; step < count; step++) {
      int index = Math.floorMod(backwards ? start - step : start + step, count);
      long last = claims.get(index * SPACING);
      if (last < current && claims.compareAndSet(index * SPACING, last, current)) {
        attempt(firstIndex + index);
        done++;
      } else if (size == 2) {
        break; // The two have met.
      }
    }
    if (done > 0) {
      finished.addAndGet(done);
    }
  }

  private void attempt(int index) {
    try {
      task.accept(index);
    } catch (RuntimeException | Error thrown) {
      failure.compareAndSet(null, thrown);
    }
  }

  @SuppressWarnings("ThreadPriorityCheck") // On a busy machine, spinning would starve the others.
  private static void pause(int spins) {
    if (spins >= 0 && spins < SPINS_BEFORE_YIELDING) {
      Thread.onSpinWait();
    } else {
      Thread.yield();
    }
  }
}
