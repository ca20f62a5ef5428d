package dev.opflow.web.serving;

import dev.opflow.api.Workers;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.function.IntConsumer;

/** A request's body and its answer. Cancelling the answer stops the work. */
record Job(byte[] body, CompletableFuture<byte[]> answer) {
  /** The calling thread, until nobody waits for the answer any more. */
  Workers workers() {
    return new Workers() {
      @Override
      public int threads() {
        return 1;
      }

      @Override
      public void forEach(int count, IntConsumer task) {
        for (int index = 0; index < count; index++) {
          checkCancelled();
          task.accept(index);
        }
      }

      @Override
      public void checkCancelled() {
        if (answer.isCancelled()) {
          throw new CancellationException();
        }
      }
    };
  }
}
