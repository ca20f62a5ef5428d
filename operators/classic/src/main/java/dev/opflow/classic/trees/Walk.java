package dev.opflow.classic.trees;

/**
 * Leads a block of rows down trees. Each fork parts all rows that reach it in one loop without
 * branches, which is quicker than to follow one row after another.
 */
final class Walk {
  private final int start;
  private final int rowCount;

  /** Each column's positions. One with gaps is there twice: with gaps below all, and above all. */
  private final double[] positions;

  /** Where the positions for each {@link Tree#tests test} begin. */
  private final int[] offsets;

  /** A fork reads its rows from one list, and writes them in their new order to the other. */
  private final int[] rows;

  private final int[] otherRows;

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
      copy(columns[column], offsets[2 * column], -Double.MAX_VALUE);
      if (offsets[2 * column + 1] != offsets[2 * column]) {
        copy(columns[column], offsets[2 * column + 1], Double.MAX_VALUE);
      }
    }
    rows = new int[rowCount];
    otherRows = new int[rowCount];
  }

  /** Adds the values of each row's leaf to its scores. */
  void add(Tree tree, double[][] scores) {
    for (int row = 0; row < rowCount; row++) {
      rows[row] = row;
    }
    descend(tree, tree.leafCount() == 1 ? ~0 : 0, rows, otherRows, 0, rowCount, scores);
  }

  /** Only the smaller side recurses, so the deepest tree needs little stack. */
  private void descend(
      Tree tree, int node, int[] source, int[] target, int from, int to, double[][] scores) {
    while (node >= 0 && to - from > 1) {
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
    if (from < to) {
      addLeaf(tree, leafOf(tree, node, source[from]), source, from, to, scores);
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

  private int leafOf(Tree tree, int node, int row) {
    while (node >= 0) {
      double position = positions[offsets[tree.tests()[node]] + row];
      node = tree.children()[2 * node + Tree.side(position, tree.thresholds()[node])];
    }
    return ~node;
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
