package dev.opflow.classic.linear;

import dev.opflow.api.Fitting;
import dev.opflow.classic.inputs.LinearMap;
import dev.opflow.classic.inputs.Sample;

/**
 * Minimises mean(error²) / 2 + share × the label's deviation × Σ |weight|, one weight at a time.
 */
final class Lasso {
  private static final int MAX_SWEEPS = 10_000;

  /** It ends when no step moves the predictions by this share of the label's deviation. */
  private static final double TOLERANCE = 1e-7;

  /** An input that varies less is constant, but for rounding. */
  private static final double LEAST_VARIANCE = 1e-10;

  private final LeastSquares problem;
  private final double penalty;
  private final double[] weights;

  /** The covariance of each input with the errors. */
  private final double[] unexplained;

  private Lasso(LeastSquares problem, double share) {
    this.problem = problem;
    penalty = share * problem.labelDeviation();
    weights = new double[problem.means().length];
    unexplained = problem.withLabel().clone();
  }

  static LinearMap fit(Sample sample, double share, Fitting fitting) {
    LeastSquares problem = LeastSquares.of(sample, fitting.workers());
    double[] weights = new Lasso(problem, share).settle(fitting);
    return LeastSquares.through(problem.means(), problem.labelMean(), weights);
  }

  private double[] settle(Fitting fitting) {
    for (int sweep = 0; sweep < MAX_SWEEPS; sweep++) {
      fitting.workers().checkCancelled();
      if (sweep() <= TOLERANCE * problem.labelDeviation() || fitting.shouldWrapUp()) {
        return weights;
      }
    }
    fitting.notice(
        "The lasso did not settle, since some features nearly repeat each other. Raise the L1 penalty, or use ridge.");
    return weights;
  }

  /**
   * Gives each weight its best value in turn, and says how far that moved the predictions at most.
   */
  private double sweep() {
    double largestMove = 0;
    for (int input = 0; input < weights.length; input++) {
      double[] covariances = problem.inputs()[input];
      double variance = covariances[input];
      double pull = unexplained[input] + variance * weights[input];
      double weight =
          Math.abs(pull) > penalty && variance > LEAST_VARIANCE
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
}
