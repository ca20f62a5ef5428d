package dev.opflow.classic.trees;

import dev.opflow.api.Workers;
import dev.opflow.api.table.Numbers;
import dev.opflow.classic.inputs.Answers;
import dev.opflow.classic.inputs.Sample;
import dev.opflow.classic.inputs.Sums;
import dev.opflow.learning.encoding.Target;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Follows the loss of rows that boosting does not learn from, as trees are added. */
final class HeldBackLoss {
  /** A class that was ruled out costs no more than one that was given this probability. */
  private static final double LEAST_PROBABILITY = 1e-15;

  /** Rows that can be told apart without error would go on gaining ever less. */
  private static final double LEAST_GAIN = 1e-5;

  private final Sample sample;
  private final int[] rows;
  private final double[][] scores;
  private final List<Walk> walks = new ArrayList<>();

  HeldBackLoss(Sample sample, int[] rows, TreeModel withoutTrees) {
    this.sample = sample;
    this.rows = rows;
    scores = TreeModel.startingScores(withoutTrees.start(), rows.length);
    double[][] positions = withoutTrees.axes().positions(sample.cells());
    Arrays.setAll(positions, column -> new Numbers(positions[column]).take(rows).numbers());
    for (int first = 0; first < rows.length; first += Tree.BLOCK_ROWS) {
      walks.add(new Walk(positions, first, Math.min(rows.length, first + Tree.BLOCK_ROWS)));
    }
  }

  /** Whether a loss is lower than the best by enough to count. */
  boolean improves(double loss, double best) {
    return loss < best - LEAST_GAIN * (sample.hasClasses() ? 1 : best);
  }

  /**
   * The mean log loss, or the root mean squared error of what is learned, with these further trees.
   */
  double after(List<Tree> trees, Workers workers) {
    double[] sums =
        Sums.over(walks.size(), 2, workers, (into, block) -> addBlock(trees, block, into));
    double unit = sample.target() instanceof Target.OfNumbers numbers ? numbers.deviation() : 1;
    return sample.hasClasses() ? sums[0] / sums[1] : Math.sqrt(sums[0] / sums[1]) * unit;
  }

  private void addBlock(List<Tree> trees, int block, double[] lossAndWeight) {
    trees.forEach(tree -> walks.get(block).add(tree, scores));
    int first = block * Tree.BLOCK_ROWS;
    int end = Math.min(rows.length, first + Tree.BLOCK_ROWS);
    double[][] answers = new double[scores.length][];
    Arrays.setAll(answers, score -> Arrays.copyOfRange(scores[score], first, end));
    if (sample.hasClasses()) {
      answers = Answers.ofScores(sample.target(), answers);
    }
    for (int place = first; place < end; place++) {
      double weight = sample.weights()[rows[place]];
      lossAndWeight[0] += weight * loss(answers, place - first, sample.targets()[rows[place]]);
      lossAndWeight[1] += weight;
    }
  }

  private double loss(double[][] answers, int index, double target) {
    return sample.hasClasses()
        ? -Math.log(Math.max(LEAST_PROBABILITY, answers[(int) target][index]))
        : (answers[0][index] - target) * (answers[0][index] - target);
  }
}
