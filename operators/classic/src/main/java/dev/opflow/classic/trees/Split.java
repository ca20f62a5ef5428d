package dev.opflow.classic.trees;

import java.util.List;

/**
 * A way to part a node's rows.
 *
 * @param below the last bin that goes left
 * @param above the next bin with rows in this node, which may be that of the gaps
 * @param gain how much the split lowers the loss
 */
record Split(int column, int below, int above, boolean gapsGoRight, double gain) {
  /** Stands where no split is allowed. Any real one has a greater gain. */
  static final Split NONE = new Split(-1, 0, 0, false, -1);

  boolean exists() {
    return column >= 0;
  }

  double threshold(List<Bins> columns) {
    return columns.get(column).threshold(below, above);
  }

  /**
   * Moves the rows that go left to the front of a range, and keeps the order on either side.
   *
   * @param scratch as long as the rows; only that range of it is used
   * @return where the right side starts
   */
  int partition(List<Bins> columns, int[] rows, int start, int end, int[] scratch) {
    char[] bins = columns.get(column).ofRows();
    int leftGap = gapsGoRight ? Integer.MAX_VALUE : columns.get(column).gap();
    int left = start;
    int right = start;
    for (int place = start; place < end; place++) {
      int row = rows[place];
      int bin = bins[row];
      int goesRight = ((below - bin) & (bin - leftGap)) >>> 31; // below < bin < leftGap
      rows[left] = row;
      scratch[right] = row;
      left += 1 - goesRight;
      right += goesRight;
    }
    System.arraycopy(scratch, start, rows, left, right - start);
    return left;
  }
}
