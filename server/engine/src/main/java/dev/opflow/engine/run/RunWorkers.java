package dev.opflow.engine.run;

import dev.opflow.api.Workers;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.function.IntConsumer;

/** One run's share of the thread budget, and its stop signal. */
public final class RunWorkers implements Workers {
  /** Parking and waking cost tens of microseconds, which is longer than many a last task takes. */
  private static final int SPINS_BEFORE_PARKING = 2_000;

  private final ThreadBudget budget;
  private volatile boolean cancelled;

  /** Workers on that budget. */
  public RunWorkers(ThreadBudget budget) {
    this.budget = budget;
  }

  /** Makes every later check throw. */
  public void cancel() {
    cancelled = true;
  }

  boolean isCancelled() {
    return cancelled;
  }

  @Override
  public int threads() {
    return budget.threads();
  }

  @Override
  public void checkCancelled() {
    if (cancelled) {
      throw new CancellationException();
    }
  }

  @Override
  public void forEach(int count, IntConsumer task) {
    new Loop(count, task).run();
  }

  /** Threads claim indexes one by one. The caller waits only for those that others have claimed. */
  private final class Loop {
    private final int count;
    private final IntConsumer task;
    private final Thread caller = Thread.currentThread();
    private final AtomicInteger next = new AtomicInteger();
    private final AtomicInteger finished = new AtomicInteger();

    /** By index, so that the same failure is reported at any number of threads. */
    private final ConcurrentSkipListMap<Integer, Throwable> failures =
        new ConcurrentSkipListMap<>();

    Loop(int count, IntConsumer task) {
      this.count = count;
      this.task = task;
    }

    void run() {
      work();
      for (int spins = 0; finished.get() < count; spins++) {
        if (spins < SPINS_BEFORE_PARKING) {
          Thread.onSpinWait();
        } else {
          LockSupport.park(this);
        }
      }
      if (!failures.isEmpty()) {
        switch (failures.firstEntry().getValue()) {
          case Error error -> throw error;
          case RuntimeException exception -> throw exception;
          case Throwable checked -> throw new IllegalStateException(checked);
        }
      }
    }

    private void work() {
      for (int index = next.getAndIncrement(); index < count; index = next.getAndIncrement()) {
        try {
          if (failures.floorKey(index) == null) {
            checkCancelled();
            recruitIfUseful(index);
            task.accept(index);
          }
        } catch (Throwable failure) {
          failures.put(index, failure);
        } finally {
          finished.incrementAndGet();
        }
      }
    }

    private void recruitIfUseful(int index) {
      if (index + 1 < count && budget.hasIdleThread()) {
        budget.execute(
            () -> {
              work();
              LockSupport.unpark(caller);
            });
      }
    }
  }
}
