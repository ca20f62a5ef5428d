package dev.opflow.api;

import dev.opflow.api.view.View;

/** Discards whatever a trial fit has to say. */
final class SilentFitting implements Fitting {
  @Override
  public void notice(String message) {}

  @Override
  public void notice(String message, Suggestion suggestion) {}

  @Override
  public void show(View view) {}

  @Override
  public void report(Object report) {}

  @Override
  public void progress(double fraction) {}

  @Override
  public void trace(String curve, double x, double y) {}

  @Override
  public boolean shouldWrapUp() {
    return false;
  }

  @Override
  public long seed() {
    return 0;
  }

  @Override
  public Workers workers() {
    return Workers.SERIAL;
  }
}
