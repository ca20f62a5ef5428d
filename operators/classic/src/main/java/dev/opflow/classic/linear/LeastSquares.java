package dev.opflow.classic.linear;

import dev.opflow.api.Workers;
import dev.opflow.classic.algebra.Covariance;
import dev.opflow.classic.algebra.Scatter;
import dev.opflow.classic.inputs.Cells;
import dev.opflow.classic.inputs.LinearMap;
import dev.opflow.classic.inputs.Sample;
import dev.opflow.classic.inputs.Sums;
import dev.opflow.learning.encoding.Standardised;
import java.util.Arrays;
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

  static LeastSquares of(Sample sample, Workers workers) {
    Scatter.requireSmall(sample.cells().encoding().width(), sample.cells());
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

  /** The line with these weights that passes through the means. */
  static LinearMap through(double[] means, double labelMean, double[] weights) {
    return new LinearMap(
        new double[][] {weights}, new double[] {labelMean - Sums.ofProducts(weights, means)});
  }

  private static double[] withoutLabel(double[] values) {
    return Arrays.copyOfRange(values, 1, values.length);
  }
}
