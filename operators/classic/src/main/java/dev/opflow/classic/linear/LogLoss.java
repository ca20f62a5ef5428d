package dev.opflow.classic.linear;

import dev.opflow.api.Fitting;
import dev.opflow.classic.inputs.Answers;
import dev.opflow.classic.inputs.Block;
import dev.opflow.classic.inputs.Cells;
import dev.opflow.classic.inputs.LinearMap;
import dev.opflow.classic.inputs.Sample;
import dev.opflow.classic.inputs.Sums;
import java.util.Arrays;
import java.util.List;
import smile.math.BFGS;
import smile.util.function.DifferentiableMultivariateFunction;

/**
 * (Σ weight × log loss + l2 × Σ coefficient² / 2) / rows, for Smile's L-BFGS. A point holds each
 * score's coefficients and then its intercept, in units that give all of them a like curvature.
 */
final class LogLoss implements DifferentiableMultivariateFunction {
  private static final long serialVersionUID = 1;
  private static final int REMEMBERED_STEPS = 10;

  /** A product of this many halves is still a normal number. */
  private static final int MAX_RUN = 1_000;

  private final Sample sample;
  private final Fitting fitting;
  private final List<Block> blocks;
  private final int rows;
  private final int width;
  private final double penalty;
  private final double[] units;

  private double[] lastPoint = {};
  private double[] lastGradient = {};
  private double lastLoss;
  private int iterations = -1;

  LogLoss(Sample sample, double l2, Fitting fitting) {
    this.sample = sample;
    this.fitting = fitting;
    Cells cells = sample.fitCells();
    blocks = cells.blocks(fitting.workers());
    rows = cells.rowCount();
    width = cells.encoding().width();
    penalty = l2 / rows;
    units = units(cells.numericWidth());
  }

  LinearMap minimise(double tolerance, int maxIterations) {
    double[] intercepts = sample.startingScores(sample.fitRows());
    double[] point = new double[intercepts.length * units.length];
    for (int score = 0; score < intercepts.length; score++) {
      point[score * units.length + width] = intercepts[score] / units[width];
    }
    evaluate(point);
    if (Arrays.stream(lastGradient).anyMatch(slope -> Math.abs(slope) > tolerance)) {
      BFGS.minimize(this, REMEMBERED_STEPS, point, tolerance, maxIterations);
    }
    return logitsAt(point);
  }

  int iterations() {
    return iterations;
  }

  @Override
  public double f(double[] point) {
    evaluate(point);
    return lastLoss;
  }

  /** The solver asks for this once for each step that it has taken, and ends on level ground. */
  @Override
  public double g(double[] point, double[] gradient) {
    evaluate(point);
    iterations++;
    fitting.trace("Training loss", iterations, lastLoss);
    boolean ends = iterations > 0 && fitting.shouldWrapUp();
    Arrays.setAll(gradient, index -> ends ? 0 : lastGradient[index]);
    return lastLoss;
  }

  private void evaluate(double[] point) {
    if (Arrays.equals(point, lastPoint)) {
      return;
    }
    LinearMap logits = logitsAt(point);
    double[] sums =
        Sums.over(
            blocks.size(),
            point.length + 1,
            fitting.workers(),
            (into, index) -> addLossAndSlopes(blocks.get(index), logits, into));
    lastPoint = point.clone();
    lastGradient = new double[point.length];
    lastLoss = sums[point.length] / rows;
    for (int index = 0; index < point.length; index++) {
      int input = index % units.length;
      double penalised = input == width ? 0 : point[index] * units[input];
      lastLoss += penalty * penalised * penalised / 2;
      lastGradient[index] = (sums[index] / rows + penalty * penalised) * units[input];
    }
  }

  private void addLossAndSlopes(Block block, LinearMap logits, double[] sums) {
    double[][] scores = logits.apply(block);
    double[] weights = block.shareOf(sample.weights());
    double[] classes = block.shareOf(sample.targets());
    sums[sums.length - 1] +=
        scores.length == 1
            ? lossOfTwo(scores[0], classes, weights)
            : lossOfMany(scores, classes, weights);
    for (int score = 0; score < scores.length; score++) {
      double[] slopes = scores[score];
      double total = 0;
      for (int row = 0; row < slopes.length; row++) {
        slopes[row] *= weights[row];
        total += slopes[row];
      }
      block.addRows(slopes, sums, score * units.length);
      sums[score * units.length + width] += total;
    }
  }

  /**
   * Gives the loss, and replaces each logit by its slope: the probability, less 1 if it is true.
   */
  private static double lossOfMany(double[][] logits, double[] classes, double[] weights) {
    Answers.toProbabilities(logits, 0, weights.length);
    double loss = 0;
    for (int row = 0; row < weights.length; row++) {
      double[] ofActual = logits[(int) classes[row]];
      loss -= weights[row] * Math.log(ofActual[row] + Double.MIN_NORMAL);
      ofActual[row] -= 1;
    }
    return loss;
  }

  /** The same for one logit, in a form that stays exact however sure and wrong a row is. */
  private static double lossOfTwo(double[] logits, double[] classes, double[] weights) {
    double[] likelier = new double[logits.length];
    for (int row = 0; row < logits.length; row++) {
      likelier[row] = Math.abs(logits[row]);
    }
    Answers.toProbabilities(new double[][] {likelier}, 0, likelier.length);
    double loss = 0;
    for (int row = 0; row < logits.length; row++) {
      double logit = logits[row];
      loss += weights[row] * ((logit + Math.abs(logit)) / 2 - classes[row] * logit);
      logits[row] = 0.5 + Math.copySign(likelier[row] - 0.5, logit) - classes[row];
    }
    return loss - sumOfLogs(likelier, weights);
  }

  /** Σ weight × log, with one logarithm for each run of equal weights. No factor is below 1/2. */
  private static double sumOfLogs(double[] factors, double[] weights) {
    double sum = 0;
    for (int start = 0, end = 0; start < factors.length; start = end) {
      double product = 1;
      for (;
          end < factors.length && end - start < MAX_RUN && weights[end] == weights[start];
          end++) {
        product *= factors[end];
      }
      sum += weights[start] * Math.log(product);
    }
    return sum;
  }

  private LinearMap logitsAt(double[] point) {
    double[][] weights = new double[sample.scoreCount()][width];
    double[] intercepts = new double[weights.length];
    for (int score = 0; score < weights.length; score++) {
      int first = score * units.length;
      Arrays.setAll(weights[score], input -> point[first + input] * units[input]);
      intercepts[score] = point[first + width] * units[width];
    }
    return new LinearMap(weights, intercepts);
  }

  /** 1 / √curvature, which is mean(input²) / 4 at most: a rare category needs far larger steps. */
  private double[] units(int numericWidth) {
    double[] totals =
        Sums.over(
            blocks.size(),
            width + 1,
            fitting.workers(),
            (into, index) -> {
              Block block = blocks.get(index);
              block.addRows(block.shareOf(sample.weights()), into, 0);
            });
    double[] found = new double[width + 1];
    for (int input = 0; input < width; input++) {
      double meanSquare = input < numericWidth ? 1 : Math.max(1, totals[input]) / rows;
      found[input] = 1 / Math.sqrt(meanSquare / 4 + penalty);
    }
    found[width] = 2;
    return found;
  }
}
