package dev.opflow.classic.trees;

import dev.opflow.api.Workers;
import dev.opflow.api.onnx.OnnxPredictor;
import dev.opflow.api.onnx.OnnxRows;
import dev.opflow.api.onnx.Tensor;
import dev.opflow.api.table.Batch;
import dev.opflow.classic.inputs.Answers;
import dev.opflow.classic.inputs.Cells;
import dev.opflow.learning.ParallelPredictor;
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
    implements ParallelPredictor, OnnxPredictor {
  private static final int MIN_BLOCK_ROWS = 256;
  private static final int MAX_BLOCK_ROWS = 32_768;
  private static final int ROWS_OF_A_LEAF = 16;

  public TreeModel {
    if (!trees.stream().allMatch(Tree::leadsDown)) {
      throw new IllegalArgumentException("a tree leads in a circle");
    }
  }

  @Override
  public double[][] predict(Batch features, Workers workers) {
    int rows = features.rowCount();
    double[][] positions = axes.positions(Cells.of(axes.encoding(), features, workers));
    double[][] scores = startingScores(start, rows);
    int blockRows = blockRows(rows, workers);
    workers.forEach(
        Math.ceilDiv(rows, blockRows),
        block -> {
          int first = block * blockRows;
          Walk walk = new Walk(positions, first, Math.min(rows, first + blockRows));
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

  /**
   * A large tree needs many rows at once for its forks to have some each. No answer depends on it.
   */
  private int blockRows(int rows, Workers workers) {
    int most =
        Math.clamp(
            (long) ROWS_OF_A_LEAF * trees.getFirst().leafCount(), Tree.BLOCK_ROWS, MAX_BLOCK_ROWS);
    return Math.clamp(Math.ceilDiv(rows, workers.threads()), MIN_BLOCK_ROWS, most);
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

  @Override
  public Tensor toOnnx(OnnxRows features) {
    return OnnxTrees.answers(this, features);
  }
}
