package dev.opflow.cli;

import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/**
 * While it is open, Ctrl+C or a kill does not end the process at once. The command is told, and has
 * a few seconds to tidy up and close this.
 */
final class Interruption implements AutoCloseable {
  private static final Duration PATIENCE = Duration.ofSeconds(5);

  private final CompletableFuture<Void> signal = new CompletableFuture<>();
  private final CompletableFuture<Void> closed = new CompletableFuture<>();
  private final Thread hook = new Thread(this::signalAndWait);

  Interruption() {
    Runtime.getRuntime().addShutdownHook(hook);
  }

  /** Has a task run when the signal comes, or soon if it has come already. */
  void onSignal(Runnable stop) {
    var _ = signal.thenRunAsync(stop);
  }

  /** Waits for the signal. */
  void await() {
    signal.join();
  }

  @Override
  public void close() {
    closed.complete(null);
    try {
      Runtime.getRuntime().removeShutdownHook(hook);
    } catch (IllegalStateException _) {
      // The process is already ending.
    }
  }

  private void signalAndWait() {
    signal.complete(null);
    closed.completeOnTimeout(null, PATIENCE.toMillis(), TimeUnit.MILLISECONDS).join();
  }
}
