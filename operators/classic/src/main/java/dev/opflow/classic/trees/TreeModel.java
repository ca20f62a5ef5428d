package dev.opflow.classic.trees;

import dev.opflow.api.Workers;
import dev.opflow.api.table.Batch;
import dev.opflow.classic.inputs.Answers;
import dev.opflow.classic.inputs.Cells;
import dev.opflow.classic.inputs.ClassicPredictor;
import dev.opflow.learning.encoding.Target;
import java.util.Arrays;
import java.util.List;

/**
 * Trees whose leaves add up.
 *
 * @param start each score before the first tree
 * @param isBoosted whether the sums are logits or numbers; otherwise they are averaged over the
 *     trees, and are shares of classes or numbers
 */
public record TreeModel(
    Axes axes, List<Tree> trees, double[] start, boolean isBoosted, Target target)
    implements ClassicPredictor {

  @Override
  public double[][] predict(Batch features, Workers workers) {
    int rows = features.rowCount();
    double[][] positions = axes.positions(Cells.of(axes.encoding(), features, workers));
    double[][] scores = startingScores(start, rows);
    workers.forEach(
        Math.ceilDiv(rows, Tree.BLOCK_ROWS),
        block -> {
          int first = block * Tree.BLOCK_ROWS;
          Walk walk = new Walk(positions, first, Math.min(rows, first + Tree.BLOCK_ROWS));
          for (Tree tree : trees) {
            workers.checkCancelled();
            walk.add(tree, scores);
          }
        });
    return isBoosted ? Answers.ofScores(target, scores) : Answers.ofMeans(target, averaged(scores));
  }

  static double[][] startingScores(double[] start, int rows) {
    double[][] scores = new double[start.length][rows];
    for (int score = 0; score < start.length; score++) {
      Arrays.fill(scores[score], start[score]);
    }
    return scores;
  }

  private double[][] averaged(double[][] sums) {
    double count = trees.size();
    for (double[] ofOutput : sums) {
      for (int row = 0; row < ofOutput.length; row++) {
        ofOutput[row] /= count;
      }
    }
    return sums;
  }
}
