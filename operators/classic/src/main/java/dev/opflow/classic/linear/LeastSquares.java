package dev.opflow.classic.linear;

import dev.opflow.api.Fitting;
import dev.opflow.api.Workers;
import dev.opflow.classic.algebra.Algebra;
import dev.opflow.classic.algebra.Covariance;
import dev.opflow.classic.inputs.Cells;
import dev.opflow.classic.inputs.Sample;
import dev.opflow.classic.inputs.Sums;
import dev.opflow.learning.encoding.Standardised;
import java.util.Arrays;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * A least-squares problem, reduced to its moments. Solving it no longer reads the rows.
 *
 * @param inputs the covariance of the inputs
 * @param withLabel the covariance of each input with the label
 */
record LeastSquares(
    double[][] inputs,
    double[] means,
    double[] withLabel,
    double labelMean,
    double labelDeviation) {

  /** Makes the matrix definite where columns repeat each other, as one-hot inputs always do. */
  private static final double LEAST_SHIFT = 1e-10;

  private static final int REFINEMENTS = 4;
  private static final int MAX_SWEEPS = 10_000;

  /** The lasso ends when no step moves the predictions by this share of the label's deviation. */
  private static final double TOLERANCE = 1e-7;

  static LeastSquares of(Sample sample, Workers workers) {
    Covariance.requireNarrow(sample.cells().encoding());
    double centre = sample.means(sample.fitRows())[0];
    Cells labelFirst =
        sample.fitCells().behind(new Standardised("", centre, 1, false), sample.targets());
    Covariance all = Covariance.of(labelFirst, sample.weights(), workers);
    return new LeastSquares(
        Stream.of(all.matrix()).skip(1).map(LeastSquares::withoutLabel).toArray(double[][]::new),
        withoutLabel(all.means()),
        withoutLabel(all.matrix()[0]),
        centre + all.means()[0],
        Math.sqrt(Math.max(0, all.matrix()[0][0])));
  }

  /**
   * Minimises mean(error²) + penalty × Σ weight². Each refinement solves for what is still wrong,
   * which takes the shift back out; without a penalty, that leads to the shortest solution.
   */
  double[] ridge(double penalty, Workers workers) {
    double[] weights = new double[means.length];
    if (weights.length == 0) {
      return weights;
    }
    UnaryOperator<double[]> solver =
        Algebra.solver(inputs, Math.max(penalty, LEAST_SHIFT), workers);
    double[] residuals = new double[weights.length];
    for (int refinement = 0; refinement < REFINEMENTS; refinement++) {
      Arrays.setAll(
          residuals,
          input ->
              withLabel[input]
                  - Sums.ofProducts(inputs[input], weights)
                  - penalty * weights[input]);
      double[] step = solver.apply(residuals);
      Arrays.setAll(weights, input -> weights[input] + step[input]);
    }
    return weights;
  }

  /** Minimises mean(error²) / 2 + share × deviation × Σ |weight|, one weight at a time. */
  double[] lasso(double share, Fitting fitting) {
    double[] weights = new double[means.length];
    double[] unexplained = withLabel.clone();
    for (int sweep = 0; sweep < MAX_SWEEPS; sweep++) {
      fitting.workers().checkCancelled();
      double moved = sweep(weights, unexplained, share * labelDeviation);
      if (moved <= TOLERANCE * labelDeviation || fitting.shouldWrapUp()) {
        return weights;
      }
    }
    fitting.notice(
        "The lasso did not settle, since some features nearly repeat each other. Raise the L1 penalty, or use ridge.");
    return weights;
  }

  double intercept(double[] weights) {
    return labelMean - Sums.ofProducts(weights, means);
  }

  private double sweep(double[] weights, double[] unexplained, double penalty) {
    double largestMove = 0;
    for (int input = 0; input < weights.length; input++) {
      double[] covariances = inputs[input];
      double variance = covariances[input];
      double pull = unexplained[input] + variance * weights[input];
      double weight =
          Math.abs(pull) > penalty && variance > LEAST_SHIFT
              ? (pull - Math.copySign(penalty, pull)) / variance
              : 0;
      double step = weight - weights[input];
      if (step != 0) {
        weights[input] = weight;
        for (int other = 0; other < weights.length; other++) {
          unexplained[other] -= step * covariances[other];
        }
        largestMove = Math.max(largestMove, Math.abs(step) * Math.sqrt(variance));
      }
    }
    return largestMove;
  }

  private static double[] withoutLabel(double[] values) {
    return Arrays.copyOfRange(values, 1, values.length);
  }
}
