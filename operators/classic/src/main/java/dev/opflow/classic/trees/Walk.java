package dev.opflow.classic.trees;

/**
 * Leads a block of rows down trees, in loops without branches. A fork that many rows reach parts
 * them all at once. Where they have thinned out, each takes one step before any takes the next.
 */
final class Walk {
  /** A loop over fewer rows costs more to leave than to run. */
  private static final int MIN_ROWS_TO_PART = 24;

  private final int start;
  private final int rowCount;

  /** Each column's positions. One with gaps is there twice: with gaps below all, and above all. */
  private final double[] positions;

  /** Where the positions for each {@link Tree#tests test} begin. */
  private final int[] offsets;

  /** A fork reads its rows from one list, and writes them in their new order to the other. */
  private final int[] rows;

  private final int[] otherRows;

  /** The rows that go on one by one, and the node that each has reached. */
  private final int[] stragglers;

  private final int[] reached;
  private int stragglerCount;

  Walk(double[][] columns, int start, int end) {
    this.start = start;
    rowCount = end - start;
    offsets = new int[2 * columns.length];
    int size = 0;
    for (int column = 0; column < columns.length; column++) {
      offsets[2 * column] = size;
      size += hasGaps(columns[column]) ? rowCount : 0;
      offsets[2 * column + 1] = size;
      size += rowCount;
    }
    positions = new double[size];
    for (int column = 0; column < columns.length; column++) {
      if (offsets[2 * column] == offsets[2 * column + 1]) {
        System.arraycopy(columns[column], start, positions, offsets[2 * column], rowCount);
      } else {
        copy(columns[column], offsets[2 * column], -Double.MAX_VALUE);
        copy(columns[column], offsets[2 * column + 1], Double.MAX_VALUE);
      }
    }
    rows = new int[rowCount];
    otherRows = new int[rowCount];
    stragglers = new int[rowCount];
    reached = new int[rowCount];
  }

  /** Adds the values of each row's leaf to its scores. */
  void add(Tree tree, double[][] scores) {
    for (int row = 0; row < rowCount; row++) {
      rows[row] = row;
    }
    stragglerCount = 0;
    descend(tree, tree.leafCount() == 1 ? ~0 : 0, rows, otherRows, 0, rowCount, scores);
    leadStragglers(tree);
    addStragglers(tree, scores);
  }

  /** Only the smaller side recurses, so the deepest tree needs little stack. */
  private void descend(
      Tree tree, int node, int[] source, int[] target, int from, int to, double[][] scores) {
    while (node >= 0 && to - from >= MIN_ROWS_TO_PART) {
      int middle =
          part(offsets[tree.tests()[node]], tree.thresholds()[node], source, target, from, to);
      int[] parted = target;
      target = source;
      source = parted;
      int left = tree.children()[2 * node];
      int right = tree.children()[2 * node + 1];
      if (middle - from < to - middle) {
        descend(tree, left, source, target, from, middle, scores);
        node = right;
        from = middle;
      } else {
        descend(tree, right, source, target, middle, to, scores);
        node = left;
        to = middle;
      }
    }
    if (to - from >= MIN_ROWS_TO_PART) {
      addLeaf(tree, ~node, source, from, to, scores);
      return;
    }
    for (int place = from; place < to; place++) {
      stragglers[stragglerCount] = source[place];
      reached[stragglerCount++] = node;
    }
  }

  /** Each row is written to both ends, and one of them moves on. */
  private int part(int offset, double threshold, int[] source, int[] target, int from, int to) {
    int left = from;
    int right = to - 1;
    for (int place = from; place < to; place++) {
      int row = source[place];
      int side = Tree.side(positions[offset + row], threshold);
      target[left] = row;
      target[right] = row;
      left += 1 - side;
      right -= side;
    }
    return left;
  }

  private void leadStragglers(Tree tree) {
    int[] underWay = rows;
    for (int index = 0; index < stragglerCount; index++) {
      underWay[index] = index;
    }
    int count = stragglerCount;
    while ((count = keepAtForks(underWay, count)) > 0) {
      step(tree.tests(), tree.thresholds(), tree.children(), underWay, count);
    }
  }

  private int keepAtForks(int[] underWay, int count) {
    int kept = 0;
    for (int place = 0; place < count; place++) {
      int index = underWay[place];
      underWay[kept] = index;
      kept += ~reached[index] >>> 31;
    }
    return kept;
  }

  private void step(int[] tests, double[] thresholds, int[] children, int[] underWay, int count) {
    for (int place = 0; place < count; place++) {
      int index = underWay[place];
      int fork = reached[index];
      double position = positions[offsets[tests[fork]] + stragglers[index]];
      reached[index] = children[2 * fork + Tree.side(position, thresholds[fork])];
    }
  }

  private void addStragglers(Tree tree, double[][] scores) {
    int[] firstValues = tree.firstValues();
    int[] outputs = tree.outputs();
    double[] values = tree.values();
    for (int index = 0; index < stragglerCount; index++) {
      int leaf = ~reached[index];
      int value = firstValues[leaf];
      do {
        scores[outputs[value]][start + stragglers[index]] += values[value];
      } while (++value < firstValues[leaf + 1]);
    }
  }

  private void addLeaf(Tree tree, int leaf, int[] source, int from, int to, double[][] scores) {
    for (int index = tree.firstValues()[leaf]; index < tree.firstValues()[leaf + 1]; index++) {
      double[] ofOutput = scores[tree.outputs()[index]];
      double value = tree.values()[index];
      for (int place = from; place < to; place++) {
        ofOutput[start + source[place]] += value;
      }
    }
  }

  private boolean hasGaps(double[] column) {
    for (int row = start; row < start + rowCount; row++) {
      if (!Double.isFinite(column[row])) {
        return true;
      }
    }
    return false;
  }

  private void copy(double[] column, int offset, double gap) {
    for (int row = 0; row < rowCount; row++) {
      double position = column[start + row];
      positions[offset + row] = Double.isFinite(position) ? position : gap;
    }
  }
}
