package dev.opflow.engine.run;

import dev.opflow.api.Workers;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.function.IntConsumer;

/**
 * One {@link Workers#forEach}. Threads claim indexes one by one, and the caller waits only for
 * those that others have claimed.
 */
final class SharedLoop {
  /** Parking and waking cost tens of microseconds, which is longer than many a last task takes. */
  private static final int SPINS_BEFORE_PARKING = 2_000;

  private final ThreadBudget budget;
  private final Workers stopSignal;
  private final int count;
  private final IntConsumer task;
  private final Thread caller = Thread.currentThread();
  private final AtomicInteger next = new AtomicInteger();
  private final AtomicInteger finished = new AtomicInteger();

  /** By index, so that the same failure is reported at any number of threads. */
  private final ConcurrentSkipListMap<Integer, Throwable> failures = new ConcurrentSkipListMap<>();

  SharedLoop(ThreadBudget budget, Workers stopSignal, int count, IntConsumer task) {
    this.budget = budget;
    this.stopSignal = stopSignal;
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
          stopSignal.checkCancelled();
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
