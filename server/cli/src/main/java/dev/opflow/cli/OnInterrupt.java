package dev.opflow.cli;

import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/** While it is open, Ctrl+C or a kill first lets a task tidy up, for a few seconds at most. */
final class OnInterrupt implements AutoCloseable {
  private static final Duration PATIENCE = Duration.ofSeconds(5);

  private final Thread hook;

  OnInterrupt(Runnable tidyUp) {
    hook =
        new Thread(
            () ->
                CompletableFuture.runAsync(tidyUp)
                    .completeOnTimeout(null, PATIENCE.toMillis(), TimeUnit.MILLISECONDS)
                    .join());
    Runtime.getRuntime().addShutdownHook(hook);
  }

  @Override
  public void close() {
    try {
      Runtime.getRuntime().removeShutdownHook(hook);
    } catch (IllegalStateException _) {
      // The task is already running.
    }
  }
}
