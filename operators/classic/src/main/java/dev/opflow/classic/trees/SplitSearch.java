package dev.opflow.classic.trees;

import java.util.Arrays;
import java.util.List;

/**
 * Finds the best split of a node, without sorting: it sums the rows into bins and marks those that
 * it touched in a set of bits, so a column costs time in proportion to the node's rows.
 *
 * <p>With L the left side's weighted sum of distances from the node's mean, a split lowers the sum
 * of squares by |L|² × weight / (left weight × right weight).
 */
final class SplitSearch {
  /** One long tells which of 64 longs have a bit set. */
  static final int MAX_BINS = Long.SIZE * Long.SIZE;

  /** A bin holds its number of rows, its weight, and then a sum for each output. */
  private static final int WEIGHT = 1;

  private static final int SUMS = 2;

  /** A side that is lighter than this share of the node is lost in rounding. */
  private static final double LEAST_SHARE = 1e-12;

  private final List<Bins> columns;
  private final int[] rows;
  private final int minLeafRows;
  private final int maxBins;

  // The node's rows, in order.
  private final double[] weights;
  private final double[] amounts;
  private int[] slots = {};
  private int start;
  private int count;
  private double total;
  private double[] shares = {};
  private int stride;
  private double gainFactor;

  // All zero between columns.
  private double[] bins = {};
  private final long[] touched = new long[Long.SIZE];

  private final int[] filled = new int[MAX_BINS];
  private double[] left = {};

  private int bestColumn;
  private int bestBelow;
  private int bestAbove;
  private boolean bestGapsGoRight;
  private double bestScore;

  SplitSearch(List<Bins> columns, int[] rows, int minLeafRows) {
    this.columns = columns;
    this.rows = rows;
    this.minLeafRows = minLeafRows;
    maxBins = columns.stream().mapToInt(Bins::gap).max().orElse(0) + 1;
    weights = new double[rows.length];
    amounts = new double[rows.length];
  }

  /** Starts on a node whose rows have one output: (target − mean) × unit. */
  void startWithNumbers(
      Node node, double[] ofRows, double[] targets, double mean, double unit, double factor) {
    start(node, 1, factor);
    for (int index = 0; index < count; index++) {
      int row = rows[start + index];
      weights[index] = ofRows[row];
      amounts[index] = ofRows[row] * (targets[row] - mean) * unit;
      total += ofRows[row];
    }
  }

  /** Starts on a node with an output for each of its classes, at the given places. */
  void startWithClasses(Node node, double[] ofRows, double[] classes, int[] places) {
    start(node, node.values.length, 1);
    shares = node.values;
    slots = slots.length > 0 ? slots : new int[rows.length];
    for (int index = 0; index < count; index++) {
      int row = rows[start + index];
      weights[index] = ofRows[row];
      slots[index] = SUMS + places[(int) classes[row]];
      total += ofRows[row];
    }
  }

  /** Tries every threshold of a column. */
  void tryColumn(int column) {
    Bins source = columns.get(column);
    int size =
        listFilled(hasOneOutput() ? sumNumbers(source.ofRows()) : sumClasses(source.ofRows()));
    boolean hasGaps = filled[size - 1] == source.gap();
    sweep(column, size, hasGaps, -1);
    if (hasGaps) {
      sweep(column, size - 1, true, source.gap());
    }
    clear(size);
  }

  boolean hasFound() {
    return bestScore >= 0;
  }

  Split best() {
    return !hasFound()
        ? Split.NONE
        : new Split(
            bestColumn, bestBelow, bestAbove, bestGapsGoRight, bestScore * total * gainFactor);
  }

  private void start(Node node, int outputs, double factor) {
    start = node.start;
    count = node.rowCount();
    total = 0;
    stride = SUMS + outputs;
    gainFactor = factor;
    bestScore = -1;
    if (left.length < stride) {
      left = new double[stride];
      bins = new double[maxBins * stride];
    }
  }

  private boolean hasOneOutput() {
    return stride == SUMS + 1;
  }

  private long sumNumbers(char[] binOfRow) {
    long words = 0;
    for (int index = 0; index < count; index++) {
      int bin = binOfRow[rows[start + index]];
      int at = bin * (SUMS + 1);
      bins[at] += 1;
      bins[at + WEIGHT] += weights[index];
      bins[at + SUMS] += amounts[index];
      touched[bin >>> 6] |= 1L << bin;
      words |= 1L << (bin >>> 6);
    }
    return words;
  }

  private long sumClasses(char[] binOfRow) {
    long words = 0;
    for (int index = 0; index < count; index++) {
      int bin = binOfRow[rows[start + index]];
      int at = bin * stride;
      bins[at] += 1;
      bins[at + WEIGHT] += weights[index];
      bins[at + slots[index]] += weights[index];
      touched[bin >>> 6] |= 1L << bin;
      words |= 1L << (bin >>> 6);
    }
    return words;
  }

  private int listFilled(long touchedWords) {
    int size = 0;
    for (long words = touchedWords; words != 0; words &= words - 1) {
      int word = Long.numberOfTrailingZeros(words);
      for (long bits = touched[word]; bits != 0; bits &= bits - 1) {
        filled[size++] = word * Long.SIZE + Long.numberOfTrailingZeros(bits);
      }
      touched[word] = 0;
    }
    return size;
  }

  /** Moves the filled bins to the left one by one, after the given bin of gaps, if any. */
  private void sweep(int column, int size, boolean hasGaps, int leftGap) {
    Arrays.fill(left, 0, stride, 0);
    if (leftGap >= 0) {
      System.arraycopy(bins, leftGap * stride, left, 0, stride);
    }
    double leftRows = left[0];
    double leftWeight = left[WEIGHT];
    double leftSum = left[SUMS];
    boolean hasOneOutput = hasOneOutput();
    double leastProduct = LEAST_SHARE * total * total;
    for (int index = 0; index < size - 1; index++) {
      int at = filled[index] * stride;
      leftRows += bins[at];
      leftWeight += bins[at + WEIGHT];
      leftSum += bins[at + SUMS];
      double squares = hasOneOutput ? leftSum * leftSum : moveClassesLeft(at, leftWeight);
      double product = leftWeight * (total - leftWeight);
      if (squares > bestScore * product
          && product > leastProduct
          && leftRows >= minLeafRows
          && count - leftRows >= minLeafRows) {
        bestScore = squares / product;
        bestColumn = column;
        bestBelow = filled[index];
        bestAbove = filled[index + 1];
        bestGapsGoRight = hasGaps ? leftGap < 0 : 2 * leftWeight < total;
      }
    }
  }

  private double moveClassesLeft(int at, double leftWeight) {
    double squares = 0;
    for (int slot = SUMS; slot < stride; slot++) {
      left[slot] += bins[at + slot];
      double distance = left[slot] - leftWeight * shares[slot - SUMS];
      squares += distance * distance;
    }
    return squares;
  }

  private void clear(int size) {
    for (int index = 0; index < size; index++) {
      int at = filled[index] * stride;
      bins[at] = 0;
      bins[at + WEIGHT] = 0;
      bins[at + SUMS] = 0;
      for (int slot = SUMS + 1; slot < stride; slot++) {
        bins[at + slot] = 0;
      }
    }
  }
}
