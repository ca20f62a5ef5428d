package dev.opflow.classic.neighbours;

import dev.opflow.api.Workers;
import java.util.Arrays;

/**
 * A k-d tree over {@link Points#arrange arranged} points. Node 1 has all rows, and the children of
 * node n are 2n and 2n + 1, which meet in the {@link Points#middle middle}.
 *
 * @param lows for each node, the least of each coordinate among its points
 * @param highs the greatest
 */
public record BoxTree(Points points, float[] lows, float[] highs) {
  static final int LEAF_ROWS = 64;

  static BoxTree of(Points points, Workers workers) {
    int leaves = Math.ceilDiv(points.rowCount(), LEAF_ROWS);
    int size = 2 * Integer.highestOneBit(2 * leaves - 1) * points.width();
    BoxTree tree = new BoxTree(points, new float[size], new float[size]);
    tree.enclose(1, 0, points.rowCount(), workers);
    return tree;
  }

  private void enclose(int node, int start, int end, Workers workers) {
    int width = points.width();
    Arrays.fill(lows, node * width, (node + 1) * width, Float.POSITIVE_INFINITY);
    Arrays.fill(highs, node * width, (node + 1) * width, Float.NEGATIVE_INFINITY);
    if (end - start <= LEAF_ROWS) {
      workers.checkCancelled();
      for (int row = start; row < end; row++) {
        widen(node, points.coordinates(), points.coordinates(), row * width);
      }
      return;
    }
    int middle = Points.middle(start, end, LEAF_ROWS);
    enclose(2 * node, start, middle, workers);
    enclose(2 * node + 1, middle, end, workers);
    widen(node, lows, highs, 2 * node * width);
    widen(node, lows, highs, (2 * node + 1) * width);
  }

  private void widen(int node, float[] otherLows, float[] otherHighs, int offset) {
    int first = node * points.width();
    for (int index = 0; index < points.width(); index++) {
      lows[first + index] = Math.min(lows[first + index], otherLows[offset + index]);
      highs[first + index] = Math.max(highs[first + index], otherHighs[offset + index]);
    }
  }
}
