package dev.opflow.learning.training;

import java.util.List;

/**
 * One epoch, or one L-BFGS iteration.
 *
 * @param iteration counted from 1
 * @param training the running score of the batches as they were learned, with the penalty
 * @param validation NaN without validation rows
 * @param rate the learning rate of the last step
 */
public record Epoch(int iteration, Score training, Score validation, double rate) {
  static Epoch mean(int iteration, List<Epoch> epochs) {
    return new Epoch(
        iteration,
        Score.mean(epochs.stream().map(Epoch::training).toList()),
        Score.mean(epochs.stream().map(Epoch::validation).toList()),
        epochs.stream().mapToDouble(Epoch::rate).max().orElseThrow());
  }
}
