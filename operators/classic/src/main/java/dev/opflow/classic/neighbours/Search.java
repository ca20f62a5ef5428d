package dev.opflow.classic.neighbours;

import dev.opflow.api.Workers;
import java.util.Arrays;

/**
 * Finds the exact nearest points for a group of rows, one in each lane of a vector. It skips the
 * boxes that are too far from all of them; where none is, it is a quick scan of all points.
 *
 * <p>A neighbour is a long: the bits of its squared distance, which sort as the distance does,
 * above its place. So of equally near points the first wins, in whatever order they are met.
 */
final class Search {
  static final int LANES = Distances.LANES;

  private final BoxTree tree;
  private final int count;
  private final Workers workers;

  /** The group's rows, coordinate by coordinate. */
  private final float[] queries;

  /** For each lane its neighbours so far, the nearest first. */
  private final long[] nearest;

  /** For each lane, the squared distance of its furthest neighbour; negative if it has no row. */
  private final float[] limits = new float[LANES];

  private final float[] distances = new float[BoxTree.LEAF_ROWS * LANES];

  /** The distances of the two children's boxes, for each level of the tree. */
  private final float[] bounds = new float[2 * Integer.SIZE * LANES];

  Search(BoxTree tree, int count, Workers workers) {
    this.tree = tree;
    this.count = count;
    this.workers = workers;
    queries = new float[tree.points().width() * LANES];
    nearest = new long[LANES * count];
  }

  void find(Points points, int[] rows) {
    for (int lane = 0; lane < LANES; lane++) {
      int first = rows[Math.min(lane, rows.length - 1)] * points.width();
      for (int index = 0; index < points.width(); index++) {
        queries[index * LANES + lane] = points.coordinates()[first + index];
      }
      limits[lane] = lane < rows.length ? Float.POSITIVE_INFINITY : -1;
    }
    Arrays.fill(nearest, key(Float.POSITIVE_INFINITY, Integer.MAX_VALUE));
    visit(1, 0, tree.points().rowCount(), 0);
  }

  int place(int lane, int rank) {
    return (int) nearest[lane * count + rank];
  }

  float squaredDistance(int lane, int rank) {
    return Float.intBitsToFloat((int) (nearest[lane * count + rank] >>> 32));
  }

  private void visit(int node, int start, int end, int level) {
    if (end - start <= BoxTree.LEAF_ROWS) {
      scan(start, end);
      return;
    }
    workers.checkCancelled();
    int middle = Points.middle(start, end, BoxTree.LEAF_ROWS);
    int left = 2 * level * LANES;
    int right = left + LANES;
    Distances.toBox(queries, tree, 2 * node, bounds, left);
    Distances.toBox(queries, tree, 2 * node + 1, bounds, right);
    boolean leftFirst = sum(left) <= sum(right);
    if (leftFirst && isWorthIt(left, start)) {
      visit(2 * node, start, middle, level + 1);
    }
    if (isWorthIt(right, middle)) {
      visit(2 * node + 1, middle, end, level + 1);
    }
    if (!leftFirst && isWorthIt(left, start)) {
      visit(2 * node, start, middle, level + 1);
    }
  }

  private float sum(int offset) {
    float sum = 0;
    for (int lane = 0; lane < LANES; lane++) {
      sum += bounds[offset + lane];
    }
    return sum;
  }

  /** Whether a box that starts at this place could hold a better neighbour for any lane. */
  private boolean isWorthIt(int offset, int start) {
    for (long lanes = Distances.within(bounds, offset, limits); lanes != 0; lanes &= lanes - 1) {
      int lane = Long.numberOfTrailingZeros(lanes);
      if (key(bounds[offset + lane], start) < nearest[lane * count + count - 1]) {
        return true;
      }
    }
    return false;
  }

  private void scan(int start, int end) {
    Distances.toPoints(queries, tree.points(), start, end, distances);
    for (int place = start; place < end; place++) {
      int offset = (place - start) * LANES;
      for (long lanes = Distances.within(distances, offset, limits);
          lanes != 0;
          lanes &= lanes - 1) {
        int lane = Long.numberOfTrailingZeros(lanes);
        offer(lane, key(distances[offset + lane], place));
      }
    }
  }

  private void offer(int lane, long key) {
    int first = lane * count;
    int at = first + count - 1;
    if (key < nearest[at]) {
      for (; at > first && nearest[at - 1] > key; at--) {
        nearest[at] = nearest[at - 1];
      }
      nearest[at] = key;
      limits[lane] = squaredDistance(lane, count - 1);
    }
  }

  private static long key(float squaredDistance, int place) {
    return (long) Float.floatToRawIntBits(squaredDistance) << 32 | place;
  }
}
