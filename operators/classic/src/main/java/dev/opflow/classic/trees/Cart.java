package dev.opflow.classic.trees;

import dev.opflow.api.Workers;
import dev.opflow.classic.inputs.Sample;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.SplittableRandom;

/**
 * Grows one tree, depth first, by the Gini impurity of classes or the squared error of numbers.
 * Both are the same sum of squares, if a class is taken as a 1 in an output of its own.
 */
final class Cart {
  /** With the gaps, as many bins as {@link SplitSearch} can keep track of. */
  static final int MAX_MARKS = SplitSearch.MAX_BINS - 1;

  private static final int[] THE_NUMBER = {0};
  private static final double[] CERTAIN = {1};

  /**
   * What holds a tree back.
   *
   * @param columnsPerSplit how many columns a node tries, unless none of them can be split
   */
  record Limits(int maxDepth, int minLeafRows, int columnsPerSplit) {}

  private final Sample sample;
  private final List<Bins> columns;
  private final Limits limits;
  private final int[] rows;
  private final double[] weights;

  private final SplitSearch search;
  private final int[] scratch;
  private final ColumnDraw draw;

  /** For each class, its weight in the node at hand, and its place among the node's classes. */
  private final double[] classWeights;

  private final int[] classPlaces;

  /** A grower on these rows, whose list it rearranges, with a weight for each of all rows. */
  Cart(
      Sample sample,
      List<Bins> columns,
      Limits limits,
      int[] rows,
      double[] weights,
      SplittableRandom random) {
    this.sample = sample;
    this.columns = columns;
    this.limits = limits;
    this.rows = rows;
    this.weights = weights;

    search = new SplitSearch(columns, rows, limits.minLeafRows());
    scratch = new int[rows.length];
    draw = new ColumnDraw(columns.size(), random);
    classWeights = new double[sample.classes().count()];
    classPlaces = new int[classWeights.length];
  }

  Node grow(Workers workers) {
    Node root = new Node(0, rows.length, 0);
    Deque<Node> open = new ArrayDeque<>(List.of(root));
    while (!open.isEmpty()) {
      Node node = open.pop();
      boolean isMixed = sample.hasClasses() ? weighClasses(node) : weighNumbers(node);
      if (isMixed
          && node.depth < limits.maxDepth()
          && node.rowCount() / 2 >= limits.minLeafRows()) {
        Split split = bestSplit(workers);
        if (split.exists()) {
          Node.Fork fork =
              node.forkAt(split, split.partition(columns, rows, node.start, node.end, scratch));
          node.fork = fork;
          open.push(fork.right());
          open.push(fork.left());
        }
      }
    }
    return root;
  }

  private Split bestSplit(Workers workers) {
    for (int drawn = 0; drawn < columns.size(); drawn++) {
      if (drawn >= limits.columnsPerSplit() && search.hasFound()) {
        break;
      }
      workers.checkCancelled();
      search.tryColumn(draw.at(drawn));
    }
    return search.best();
  }

  /** Gives the node its mean and, if its labels differ, readies the search. */
  private boolean weighNumbers(Node node) {
    double[] targets = sample.targets();
    double first = targets[rows[node.start]];
    double total = 0;
    double sum = 0;
    boolean isMixed = false;
    for (int place = node.start; place < node.end; place++) {
      int row = rows[place];
      total += weights[row];
      sum += weights[row] * (targets[row] - first);
      isMixed |= targets[row] != first;
    }
    double mean = first + sum / total;
    node.outputs = THE_NUMBER;
    node.values = new double[] {mean};
    if (isMixed) {
      search.startWithNumbers(node, weights, targets, mean, 1, 1);
    }
    return isMixed;
  }

  /** Gives the node its shares of the classes and, if it has several, readies the search. */
  private boolean weighClasses(Node node) {
    double[] targets = sample.targets();
    double total = 0;
    for (int place = node.start; place < node.end; place++) {
      int row = rows[place];
      total += weights[row];
      classWeights[(int) targets[row]] += weights[row];
    }
    takeShares(node, total);
    int[] classes = node.outputs;
    if (classes.length == 2) {
      // The two classes' outputs mirror each other, so one stands for both, at twice the gain.
      int span = classes[1] - classes[0];
      search.startWithNumbers(
          node, weights, targets, classes[0] + span * node.values[1], 1.0 / span, 2);
    } else if (classes.length > 2) {
      search.startWithClasses(node, weights, targets, classPlaces);
    }
    return classes.length > 1;
  }

  private void takeShares(Node node, double total) {
    int count = 0;
    for (int index = 0; index < classWeights.length; index++) {
      classPlaces[index] = count;
      count += classWeights[index] > 0 ? 1 : 0;
    }
    node.outputs = new int[count];
    node.values = count == 1 ? CERTAIN : new double[count];
    for (int index = 0; index < classWeights.length; index++) {
      if (classWeights[index] > 0) {
        node.outputs[classPlaces[index]] = index;
        if (count > 1) {
          node.values[classPlaces[index]] = classWeights[index] / total;
        }
        classWeights[index] = 0;
      }
    }
  }
}
