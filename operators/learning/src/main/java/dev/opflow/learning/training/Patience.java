package dev.opflow.learning.training;

/** Counts the epochs since a figure last fell. */
final class Patience {
  private final double margin;
  private double best = Double.POSITIVE_INFINITY;
  private int waited;

  /** A fall by no more than the margin does not end the wait. */
  Patience(double margin) {
    this.margin = margin;
  }

  /** Takes an epoch's figure, and gives the number of epochs since the last improvement. */
  int observe(double figure) {
    waited = figure < best - margin ? 0 : waited + 1;
    best = Math.min(best, figure);
    return waited;
  }

  void startOver() {
    waited = 0;
  }
}
