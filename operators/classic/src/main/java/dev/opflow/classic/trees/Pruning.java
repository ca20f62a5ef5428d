package dev.opflow.classic.trees;

import dev.opflow.api.Workers;
import dev.opflow.classic.inputs.Sample;
import dev.opflow.classic.inputs.Sums;
import dev.opflow.learning.training.Fold;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import java.util.function.IntPredicate;

/**
 * Cost-complexity pruning: each split has a price, a share of the root's impurity, and a branch
 * stays if its splits gain more than they cost.
 */
final class Pruning {
  /** The shares tried are 1/4, 1/4 / √2 and so on, down to about 10⁻⁷, and then 0. */
  private static final int SHARES = 44;

  private static final double COST_OF_A_MISTAKE = 4;

  private Pruning() {}

  /** The share that serves the folds' held-back rows best; of equal ones the greatest. */
  static double choose(
      Sample sample, List<Fold> folds, List<DecisionTree.Grown> trees, Workers workers) {
    if (folds.isEmpty()) {
      return 0;
    }
    double[] losses =
        Sums.over(
            folds.size(),
            SHARES,
            workers,
            (into, fold) -> addLosses(sample, folds.get(fold).check(), trees.get(fold), into));
    int best = 0;
    for (int index = 1; index < SHARES; index++) {
      best = losses[index] < losses[best] ? index : best;
    }
    // The shares after it that are as good prune alike, and their middle is safest on all rows.
    int last = best;
    while (last + 1 < SHARES && losses[last + 1] == losses[best]) {
      last++;
    }
    return share((best + last) / 2);
  }

  /** Cuts off the branches that are not worth their price. */
  static void prune(DecisionTree.Grown tree, double share) {
    if (share > 0) {
      List<Node> nodes = tree.root().withDescendants();
      boolean[] stays = staying(nodes, share * tree.impurity());
      for (int index = 0; index < stays.length; index++) {
        if (!stays[index]) {
          nodes.get(index).fork = null;
        }
      }
    }
  }

  /** A row's weighted squared error, were this node its leaf. */
  static double loss(Sample sample, int row, Node node) {
    double target = sample.targets()[row];
    if (!sample.hasClasses()) {
      return sample.weights()[row] * (target - node.values[0]) * (target - node.values[0]);
    }
    double squares = 1;
    for (int place = 0; place < node.values.length; place++) {
      double share = node.values[place];
      squares += share * (node.outputs[place] == (int) target ? share - 2 : share);
    }
    return sample.weights()[row] * squares;
  }

  /** Squared errors alone would give up right answers for the sake of milder probabilities. */
  private static double mistake(Sample sample, int row, Node node) {
    boolean isWrong =
        sample.hasClasses() && node.outputs[node.likeliest()] != (int) sample.targets()[row];
    return isWrong ? COST_OF_A_MISTAKE * sample.weights()[row] : 0;
  }

  private static double share(int index) {
    return index == SHARES - 1 ? 0 : Math.pow(2, -2 - index / 2.0);
  }

  /** Going backwards meets each node just after its children, whose results lie on a stack. */
  private static boolean[] staying(List<Node> nodes, double price) {
    boolean[] stays = new boolean[nodes.size()];
    double[] profits = new double[nodes.size()];
    int top = 0;
    for (int index = nodes.size() - 1; index >= 0; index--) {
      Node.Fork fork = nodes.get(index).fork;
      double profit =
          fork == null ? 0 : fork.split().gain() - price + profits[--top] + profits[--top];
      stays[index] = profit > 0;
      profits[top++] = Math.max(0, profit);
    }
    return stays;
  }

  private static void addLosses(
      Sample sample, int[] check, DecisionTree.Grown tree, double[] into) {
    List<Node> nodes = tree.root().withDescendants();
    double[] asLeaves = lossesAsLeaves(sample, check, tree, nodes);
    double[] losses = new double[nodes.size()];
    for (int share = 0; share < SHARES; share++) {
      boolean[] stays = staying(nodes, share(share) * tree.impurity());
      int top = 0;
      for (int index = nodes.size() - 1; index >= 0; index--) {
        double below = nodes.get(index).fork == null ? 0 : losses[--top] + losses[--top];
        losses[top++] = stays[index] ? below : asLeaves[index];
      }
      into[share] += losses[0];
    }
  }

  /** For each node, the loss of the held-back rows that pass through it. */
  private static double[] lossesAsLeaves(
      Sample sample, int[] check, DecisionTree.Grown tree, List<Node> nodes) {
    double[][] positions = tree.axes().positions(sample.cells());
    double[] losses = new double[nodes.size()];
    Deque<int[]> open = new ArrayDeque<>(List.of(check));
    for (int index = 0; index < losses.length; index++) {
      Node node = nodes.get(index);
      int[] rows = open.pop();
      for (int row : rows) {
        losses[index] += loss(sample, row, node) + mistake(sample, row, node);
      }
      if (node.fork != null) {
        Split split = node.fork.split();
        double threshold = split.threshold(tree.columns());
        double[] column = positions[split.column()];
        IntPredicate goesRight =
            row -> Double.isFinite(column[row]) ? column[row] > threshold : split.gapsGoRight();
        open.push(Arrays.stream(rows).filter(goesRight).toArray());
        open.push(Arrays.stream(rows).filter(goesRight.negate()).toArray());
      }
    }
    return losses;
  }
}
