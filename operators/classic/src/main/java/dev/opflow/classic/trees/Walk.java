package dev.opflow.classic.trees;

import java.util.Arrays;

/**
 * Leads a block of rows down trees. All rows take one step before any takes the next, and no step
 * branches, so the processor works on many at once.
 */
final class Walk {
  private final int start;
  private final int rowCount;

  /** Each column's positions. One with gaps is there twice: with gaps below all, and above all. */
  private final double[] positions;

  /** Where the positions for each {@link Tree#tests test} begin. */
  private final int[] offsets;

  private final int[] reached;
  private final int[] underWay;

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
    reached = new int[rowCount];
    underWay = new int[rowCount];
  }

  /** Adds the values of each row's leaf to its scores. */
  void add(Tree tree, double[][] scores) {
    descend(tree);
    int[] firstValues = tree.firstValues();
    int[] outputs = tree.outputs();
    double[] values = tree.values();
    if (values.length == tree.leafCount()) {
      for (int row = 0; row < rowCount; row++) {
        scores[outputs[~reached[row]]][start + row] += values[~reached[row]];
      }
      return;
    }
    for (int row = 0; row < rowCount; row++) {
      int leaf = ~reached[row];
      for (int value = firstValues[leaf]; value < firstValues[leaf + 1]; value++) {
        scores[outputs[value]][start + row] += values[value];
      }
    }
  }

  private void descend(Tree tree) {
    Arrays.fill(reached, tree.leafCount() == 1 ? ~0 : 0);
    for (int row = 0; row < rowCount; row++) {
      underWay[row] = row;
    }
    int count = tree.leafCount() == 1 ? 0 : rowCount;
    while (count > 0) {
      count = step(tree.tests(), tree.thresholds(), tree.children(), count);
    }
  }

  private int step(int[] tests, double[] thresholds, int[] children, int count) {
    int left = 0;
    for (int index = 0; index < count; index++) {
      int row = underWay[index];
      int fork = reached[row];
      int child =
          children[2 * fork + Tree.side(positions[offsets[tests[fork]] + row], thresholds[fork])];
      reached[row] = child;
      underWay[left] = row;
      left += ~child >>> 31;
    }
    return left;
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
