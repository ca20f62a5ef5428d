package dev.opflow.classic.algebra;

import dev.opflow.api.ProblemException;
import dev.opflow.api.Workers;
import dev.opflow.api.view.Wording;
import dev.opflow.classic.inputs.Cells;
import java.util.stream.IntStream;

/**
 * How weighted rows lie around their mean. Let Z hold the centred rows, each times the root of its
 * share of the weight. The {@link Covariance} ZᵀZ and the {@link Gram} matrix ZZᵀ have the same
 * eigenvalues, so the smaller of the two will do.
 */
public sealed interface Scatter permits Covariance, Gram {
  /** A matrix grows with the square of its size, and its decomposition with the cube. */
  int MAX_SIZE = 5_000;

  /**
   * Measures the smaller matrix.
   *
   * @throws ProblemException if both are too large
   */
  static Scatter of(Cells cells, double[] weights, Workers workers) {
    if (Gram.suits(cells)) {
      return Gram.of(cells, weights, workers);
    }
    requireSmall(cells.encoding().width(), cells);
    return Covariance.of(cells, weights, workers);
  }

  /**
   * Refuses a matrix of that size for these cells, if it would take too long.
   *
   * @throws ProblemException if it is above {@link #MAX_SIZE}
   */
  static void requireSmall(int size, Cells cells) {
    if (size > MAX_SIZE) {
      throw new ProblemException(
          "The columns make %s, with one for each category of a text, and this operator takes at most %s. Use fewer columns, or group rare categories."
              .formatted(
                  Wording.count(cells.encoding().width(), "input"),
                  Wording.count(MAX_SIZE, "input")));
    }
  }

  /** The weighted mean of each input. */
  double[] means();

  /** The symmetric matrix. */
  double[][] matrix();

  /**
   * The unit vectors among the inputs that the first so many of the matrix's eigenvectors stand
   * for.
   */
  double[][] directions(Algebra.Spectrum spectrum, int count, Workers workers);

  /** The sum of the inputs' variances. */
  default double variance() {
    return IntStream.range(0, matrix().length).mapToDouble(index -> matrix()[index][index]).sum();
  }
}
