package dev.opflow.engine.run;

import dev.opflow.api.Workers;
import java.util.concurrent.CancellationException;
import java.util.function.IntConsumer;

/** One run's share of the thread budget, and its stop signal. */
public final class RunWorkers implements Workers {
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
    new SharedLoop(budget, this, count, task).run();
  }
}
