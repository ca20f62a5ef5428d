package dev.opflow.api;

import java.util.concurrent.CancellationException;
import java.util.function.BooleanSupplier;
import java.util.function.IntConsumer;

/** See {@link Workers#until}. */
record ImpatientWorkers(Workers workers, BooleanSupplier mustStop) implements Workers {
  @Override
  public int threads() {
    return workers.threads();
  }

  @Override
  public void forEach(int count, IntConsumer task) {
    workers.forEach(
        count,
        index -> {
          checkCancelled();
          task.accept(index);
        });
  }

  @Override
  public void checkCancelled() {
    workers.checkCancelled();
    if (mustStop.getAsBoolean()) {
      throw new CancellationException();
    }
  }
}
