package dev.opflow.web;

import dev.opflow.api.Category;
import dev.opflow.api.Context;
import dev.opflow.api.Describe;
import dev.opflow.api.Operator;
import dev.opflow.api.Planning;
import dev.opflow.api.Port;
import java.util.concurrent.locks.LockSupport;

/** A node that runs until it is stopped or told to wrap up. */
@Describe(id = "endless", title = "Endless", category = Category.LEARN)
final class Endless implements Operator<Endless.Settings> {
  record Settings() {}

  @Override
  public void plan(Settings settings, Planning planning) {
    planning.output(Port.TABLE, planning.input(Port.TABLE));
  }

  @Override
  public void run(Settings settings, Context context) {
    context.progress(0.5);
    context.trace("Loss", 1, 0.25);
    while (!context.shouldWrapUp()) {
      context.workers().checkCancelled();
      LockSupport.parkNanos(1_000_000);
    }
    context.output(Port.TABLE, context.input(Port.TABLE));
  }
}
