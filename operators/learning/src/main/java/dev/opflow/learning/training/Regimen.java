package dev.opflow.learning.training;

import dev.opflow.api.Planning;
import java.util.List;
import java.util.Map;

/**
 * How long and how fast to train.
 *
 * @param batchSize 0 for all rows at once
 * @param tolerance without early stopping, training ends once the training loss has not fallen by
 *     this much for more than {@code patience} epochs; 0 runs every epoch
 * @param holdBack the share of training rows on which to stop early, without a validation part
 */
public record Regimen(
    int maxIterations,
    int batchSize,
    double learningRate,
    Schedule schedule,
    double tolerance,
    boolean earlyStopping,
    int patience,
    Monitor monitor,
    double holdBack) {

  /** The rows in a full batch, out of that many. */
  public int batchRows(int rowCount) {
    return batchSize == 0 ? rowCount : Math.min(batchSize, rowCount);
  }

  /** The learning rate after that share of all steps, before any plateau has lowered it. */
  public double rateAt(double progress) {
    return learningRate * schedule.factor(progress);
  }

  /** The share of the training rows that is held back, if there is no validation part. */
  public double heldBackShare() {
    return earlyStopping ? holdBack : 0;
  }

  /** Tells the form these values, apart from the named ones. */
  public void infer(Planning planning, String... unknown) {
    Map.of(
            "maxIterations",
            maxIterations,
            "batchSize",
            batchSize,
            "learningRate",
            learningRate,
            "schedule",
            schedule,
            "tolerance",
            tolerance,
            "earlyStopping",
            earlyStopping,
            "patience",
            patience,
            "monitor",
            monitor,
            "holdBack",
            holdBack)
        .entrySet()
        .stream()
        .filter(setting -> !List.of(unknown).contains(setting.getKey()))
        .sorted(Map.Entry.comparingByKey())
        .forEach(setting -> planning.inferred(setting.getKey(), setting.getValue()));
  }

  /** Whether the solver finds its own step, and knows itself when it has converged. */
  public boolean searchesLines() {
    return learningRate == 0;
  }

  /** This regimen for a solver that takes all rows and {@link #searchesLines}. */
  public Regimen forLineSearch() {
    return new Regimen(
        maxIterations,
        0,
        0,
        Schedule.CONSTANT,
        tolerance,
        earlyStopping,
        patience,
        monitor,
        holdBack);
  }
}
