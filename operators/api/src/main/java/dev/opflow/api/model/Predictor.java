package dev.opflow.api.model;

import dev.opflow.api.Describe;
import dev.opflow.api.Workers;
import dev.opflow.api.table.Batch;
import dev.opflow.api.table.Step;
import dev.opflow.api.table.Values;
import java.util.Map;
import java.util.function.Function;

/**
 * What a learner learned. Like a {@link Step}, it is a record of plain data, nested in its operator
 * or named in {@link Describe#stores}.
 */
public interface Predictor {
  /**
   * Predicts every row, each independently of the others. Many threads may call this at once.
   *
   * @param features the model's features; an integer column may arrive as numbers
   * @return an array over the rows for each class, with its probability, or one with the numbers
   */
  double[][] predict(Batch features);

  /**
   * The same answers. A slow predictor shares the rows among the workers, and checks for a stop.
   */
  default double[][] predict(Batch features, Workers workers) {
    return predict(features);
  }

  /**
   * Prepares to predict the same rows many times, each with other cells in a few features, as
   * explanations do. A predictor that starts with weighted sums can then spare those of the other
   * features. Many threads may call the function at once.
   */
  default Function<Map<String, Values>, double[][]> varying(Batch features, Workers workers) {
    return changes -> predict(features.with(changes), workers);
  }

  /**
   * Whether the answers change smoothly with the numbers that go in, as a network's do and a tree's
   * do not. Only then does their gradient say anything.
   */
  default boolean isSmooth() {
    return false;
  }

  /** Whether it predicts from the training rows themselves, which its file then gives away. */
  default boolean holdsRows() {
    return false;
  }
}
