package dev.opflow.api.table;

import dev.opflow.api.Workers;
import java.util.Arrays;
import java.util.List;

/**
 * A stable sort of row numbers. It deals the rows into buckets by the highest bits in which their
 * keys differ, and then sorts each bucket in the same way.
 */
public final class Ordering {
  private static final int INSERTION_LIMIT = 32;
  private static final int MAX_BUCKET_BITS = 11;
  private static final int PARALLEL_LIMIT = 1 << 15;

  private final Criteria criteria;
  private final Workers workers;
  private final int[] order;
  private final long[] keys;
  private final int[] spareOrder;
  private final long[] spareKeys;

  /** What rows are sorted by. A later level counts only where all earlier ones are equal. */
  public interface Criteria {
    /** The key of each row, level by level. */
    long[][] keys();

    /** Orders a stretch of rows that are equal at every level. They are in their first order. */
    default void breakTies(int[] order, int start, int end) {}
  }

  private Ordering(int rowCount, Criteria criteria, Workers workers) {
    this.criteria = criteria;
    this.workers = workers;
    order = new int[rowCount];
    Arrays.setAll(order, row -> row);
    keys = new long[rowCount];
    spareOrder = new int[rowCount];
    spareKeys = new long[rowCount];
  }

  /**
   * The indexes of some numbers, from the least up. Equal ones keep their order; NaN comes last.
   */
  public static int[] rising(double[] numbers) {
    long[] keys = new long[numbers.length];
    Arrays.setAll(
        keys, index -> Double.isNaN(numbers[index]) ? Long.MAX_VALUE : Keys.of(numbers[index]));
    return of(keys.length, List.of(keys), Workers.SERIAL);
  }

  /** The same from the greatest down. NaN comes last here too. */
  public static int[] falling(double[] numbers) {
    return rising(Arrays.stream(numbers).map(number -> -number).toArray());
  }

  /**
   * The rows in the order of their keys, such as {@link Keys} gives. Equal rows keep their order.
   */
  public static int[] of(int rowCount, List<long[]> keys, Workers workers) {
    long[][] levels = keys.toArray(long[][]::new);
    return of(rowCount, () -> levels, workers);
  }

  /** The rows in the order of the criteria. */
  public static int[] of(int rowCount, Criteria criteria, Workers workers) {
    Ordering ordering = new Ordering(rowCount, criteria, workers);
    ordering.sortAtLevel(0, 0, rowCount);
    return ordering.order;
  }

  private void sortAtLevel(int level, int start, int end) {
    if (end - start < 2) {
      return;
    }
    if (level == criteria.keys().length) {
      criteria.breakTies(order, start, end);
      return;
    }
    long[] keyOfRow = criteria.keys()[level];
    for (int place = start; place < end; place++) {
      keys[place] = keyOfRow[order[place]];
    }
    sort(level, start, end);
  }

  private void sort(int level, int start, int end) {
    if (end - start <= INSERTION_LIMIT) {
      insert(start, end);
      sortTies(level, start, end);
      return;
    }
    long least = Long.MAX_VALUE;
    long greatest = Long.MIN_VALUE;
    for (int place = start; place < end; place++) {
      least = Math.min(least, keys[place]);
      greatest = Math.max(greatest, keys[place]);
    }
    if (least == greatest) {
      sortAtLevel(level + 1, start, end);
      return;
    }
    int[] bounds = deal(start, end, least, greatest - least);
    if (end - start >= PARALLEL_LIMIT) {
      workers.forEach(bounds.length - 1, bucket -> sort(level, bounds[bucket], bounds[bucket + 1]));
      return;
    }
    for (int bucket = 0; bucket < bounds.length - 1; bucket++) {
      if (bounds[bucket + 1] - bounds[bucket] > 1) {
        sort(level, bounds[bucket], bounds[bucket + 1]);
      }
    }
  }

  /** Moves the rows into buckets, and gives their bounds. The spread is unsigned. */
  private int[] deal(int start, int end, long least, long spread) {
    int bucketBits = Math.min(MAX_BUCKET_BITS, bitLength(end - start) - 1);
    int shift = Math.max(0, bitLength(spread) - bucketBits);
    int[] bounds = new int[(int) (spread >>> shift) + 2];
    for (int place = start; place < end; place++) {
      bounds[(int) ((keys[place] - least) >>> shift) + 1]++;
    }
    bounds[0] = start;
    for (int bucket = 1; bucket < bounds.length; bucket++) {
      bounds[bucket] += bounds[bucket - 1];
    }
    int[] next = bounds.clone();
    for (int place = start; place < end; place++) {
      int target = next[(int) ((keys[place] - least) >>> shift)]++;
      spareKeys[target] = keys[place];
      spareOrder[target] = order[place];
    }
    System.arraycopy(spareKeys, start, keys, start, end - start);
    System.arraycopy(spareOrder, start, order, start, end - start);
    return bounds;
  }

  private void insert(int start, int end) {
    for (int next = start + 1; next < end; next++) {
      long key = keys[next];
      int row = order[next];
      int place = next;
      for (; place > start && keys[place - 1] > key; place--) {
        keys[place] = keys[place - 1];
        order[place] = order[place - 1];
      }
      keys[place] = key;
      order[place] = row;
    }
  }

  private void sortTies(int level, int start, int end) {
    int first = start;
    for (int place = start + 1; place <= end; place++) {
      if (place == end || keys[place] != keys[first]) {
        sortAtLevel(level + 1, first, place);
        first = place;
      }
    }
  }

  private static int bitLength(long unsigned) {
    return Long.SIZE - Long.numberOfLeadingZeros(unsigned);
  }
}
