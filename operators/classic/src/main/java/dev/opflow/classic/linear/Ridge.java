package dev.opflow.classic.linear;

import dev.opflow.api.Workers;
import dev.opflow.classic.algebra.Algebra;
import dev.opflow.classic.algebra.Gram;
import dev.opflow.classic.inputs.LinearMap;
import dev.opflow.classic.inputs.Sample;
import dev.opflow.classic.inputs.Sums;
import java.util.Arrays;
import java.util.function.UnaryOperator;

/**
 * Minimises mean(error²) + penalty × Σ weight². Without a penalty, it finds the shortest weights.
 */
final class Ridge {
  /** Makes the matrix definite where columns repeat each other, as one-hot inputs always do. */
  private static final double LEAST_SHIFT = 1e-10;

  private static final int REFINEMENTS = 4;

  private Ridge() {}

  static LinearMap fit(Sample sample, double penalty, Workers workers) {
    return Gram.suits(sample.fitCells())
        ? byRows(sample, penalty, workers)
        : byInputs(sample, penalty, workers);
  }

  /** w = (ZᵀZ + penalty × I)⁻¹ Zᵀy, with the label y centred and weighted as the rows Z are. */
  private static LinearMap byInputs(Sample sample, double penalty, Workers workers) {
    LeastSquares problem = LeastSquares.of(sample, workers);
    double[] weights = solve(problem.inputs(), penalty, problem.withLabel(), workers);
    return LeastSquares.through(problem.means(), problem.labelMean(), weights);
  }

  /** The same as w = Zᵀ (ZZᵀ + penalty × I)⁻¹ y. */
  private static LinearMap byRows(Sample sample, double penalty, Workers workers) {
    Gram gram = Gram.of(sample.fitCells(), sample.weights(), workers);
    double mean = sample.means(sample.fitRows())[0];
    double[] labels = new double[gram.roots().length];
    Arrays.setAll(labels, row -> gram.roots()[row] * (sample.targets()[row] - mean));
    double[][] factors = {solve(gram.matrix(), penalty, labels, workers)};
    return LeastSquares.through(gram.means(), mean, gram.combinations(factors, workers)[0]);
  }

  /** Each refinement solves for what is still wrong, which takes the least shift back out. */
  private static double[] solve(double[][] matrix, double penalty, double[] b, Workers workers) {
    double[] x = new double[b.length];
    if (x.length == 0) {
      return x;
    }
    UnaryOperator<double[]> solver =
        Algebra.solver(matrix, Math.max(penalty, LEAST_SHIFT), workers);
    double[] residuals = new double[x.length];
    for (int refinement = 0; refinement < REFINEMENTS; refinement++) {
      Arrays.setAll(
          residuals, index -> b[index] - Sums.ofProducts(matrix[index], x) - penalty * x[index]);
      double[] step = solver.apply(residuals);
      Arrays.setAll(x, index -> x[index] + step[index]);
    }
    return x;
  }
}
