package dev.opflow.engine.run;

import dev.opflow.engine.catalog.ContextLoader;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;

/** The threads that every run of an engine shares, nested runs included. */
public final class ThreadBudget implements Executor, AutoCloseable {
  /** Following a column back through a long chain of steps recurses. */
  private static final long STACK_BYTES = 16 << 20;

  private final int threads;
  private final ExecutorService pool;
  private final AtomicInteger unfinished = new AtomicInteger();

  /** A budget of that many threads. */
  public ThreadBudget(int threads) {
    this.threads = threads;
    this.pool =
        Executors.newFixedThreadPool(
            threads,
            Thread.ofPlatform()
                .name("opflow-worker-", 1)
                .stackSize(STACK_BYTES)
                .daemon()
                .factory());
  }

  int threads() {
    return threads;
  }

  boolean hasIdleThread() {
    return unfinished.get() < threads;
  }

  /** Runs the task as soon as a thread is free, with the caller's context class loader. */
  @Override
  public void execute(Runnable task) {
    unfinished.incrementAndGet();
    ClassLoader loader = Thread.currentThread().getContextClassLoader();
    pool.execute(
        () -> {
          // A thread that a plugin's work has started must not keep that plugin's loader.
          Thread.currentThread().setContextClassLoader(ThreadBudget.class.getClassLoader());
          try (ContextLoader _ = new ContextLoader(loader)) {
            task.run();
          } finally {
            unfinished.decrementAndGet();
          }
        });
  }

  /** Waits for the tasks under way. */
  @Override
  public void close() {
    pool.close();
  }
}
