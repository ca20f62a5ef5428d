package dev.opflow.web.serving;

import dev.opflow.api.Workers;
import java.util.concurrent.CompletableFuture;

/** A request's body and its answer. Cancelling the answer stops the work. */
record Job(byte[] body, CompletableFuture<byte[]> answer) {
  /** The calling thread, until nobody waits for the answer any more. */
  Workers workers() {
    return Workers.SERIAL.until(answer::isCancelled);
  }
}
