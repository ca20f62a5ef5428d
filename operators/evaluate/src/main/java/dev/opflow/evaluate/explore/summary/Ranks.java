package dev.opflow.evaluate.explore.summary;

import dev.opflow.api.table.Keys;
import java.util.Arrays;

/** Sorts and ranks finite numbers, by their digits rather than by comparing them. */
final class Ranks {
  private static final int DIGIT_BITS = 11;
  private static final int DIGITS = 3;
  private static final int ROW_BITS = Integer.SIZE - 1;
  private static final int FEW = 48;

  private Ranks() {}

  /**
   * The rank of each number, from 0. Equal ones share the mean of theirs; NaN if it is not finite.
   */
  static double[] of(double[] numbers) {
    long[] keys = new long[numbers.length];
    int[] order = sort(numbers, keys);
    double[] ranks = new double[numbers.length];
    Arrays.fill(ranks, Double.NaN);
    for (int start = 0, end = 0; start < order.length; start = end) {
      while (end < order.length && keys[end] == keys[start]) {
        end++;
      }
      for (int place = start; place < end; place++) {
        ranks[order[place]] = (start + end - 1.0) / 2;
      }
    }
    return ranks;
  }

  /** The rows of the finite numbers, from the least up. Equal ones keep their order. */
  static int[] order(double[] numbers) {
    return sort(numbers, new long[numbers.length]);
  }

  /** Also leaves the sorted keys in the array for them. */
  private static int[] sort(double[] numbers, long[] keys) {
    int[] rows = new int[numbers.length];
    int count = 0;
    for (int row = 0; row < numbers.length; row++) {
      if (Double.isFinite(numbers[row])) {
        keys[count] = Keys.of(numbers[row]);
        rows[count++] = row;
      }
    }
    sort(keys, rows, 0, count);
    return count == rows.length ? rows : Arrays.copyOf(rows, count);
  }

  /** Sorts by the leading bits in which keys differ, and then again each run that shares them. */
  private static void sort(long[] keys, int[] rows, int start, int end) {
    if (end - start <= FEW) {
      sortFew(keys, rows, start, end);
      return;
    }
    long least = Long.MAX_VALUE;
    long greatest = Long.MIN_VALUE;
    for (int place = start; place < end; place++) {
      least = Math.min(least, keys[place]);
      greatest = Math.max(greatest, keys[place]);
    }
    if (least == greatest) {
      return;
    }
    int shift =
        Math.max(0, Long.SIZE - Long.numberOfLeadingZeros(greatest - least) - DIGITS * DIGIT_BITS);
    long[] packed = new long[end - start];
    for (int index = 0; index < packed.length; index++) {
      packed[index] = (((keys[start + index] - least) >>> shift) << ROW_BITS) | index;
    }
    packed = sortedByDigits(packed);
    rearrange(keys, rows, start, packed);
    for (int first = 0, next = 1; shift > 0 && next <= packed.length; next++) {
      if (next == packed.length || packed[next] >>> ROW_BITS != packed[first] >>> ROW_BITS) {
        if (next - first > 1) {
          sort(keys, rows, start + first, start + next);
        }
        first = next;
      }
    }
  }

  private static long[] sortedByDigits(long[] packed) {
    long[] from = packed;
    long[] to = new long[packed.length];
    int mask = (1 << DIGIT_BITS) - 1;
    for (int shift = ROW_BITS; shift < Long.SIZE; shift += DIGIT_BITS) {
      int[] next = new int[mask + 2];
      for (long item : from) {
        next[((int) (item >>> shift) & mask) + 1]++;
      }
      for (int digit = 1; digit < next.length; digit++) {
        next[digit] += next[digit - 1];
      }
      for (long item : from) {
        to[next[(int) (item >>> shift) & mask]++] = item;
      }
      long[] spare = from;
      from = to;
      to = spare;
    }
    return from;
  }

  private static void rearrange(long[] keys, int[] rows, int start, long[] packed) {
    long[] oldKeys = Arrays.copyOfRange(keys, start, start + packed.length);
    int[] oldRows = Arrays.copyOfRange(rows, start, start + packed.length);
    for (int index = 0; index < packed.length; index++) {
      int old = (int) packed[index] & Integer.MAX_VALUE;
      keys[start + index] = oldKeys[old];
      rows[start + index] = oldRows[old];
    }
  }

  private static void sortFew(long[] keys, int[] rows, int start, int end) {
    for (int next = start + 1; next < end; next++) {
      long key = keys[next];
      int row = rows[next];
      int place = next;
      for (; place > start && keys[place - 1] > key; place--) {
        keys[place] = keys[place - 1];
        rows[place] = rows[place - 1];
      }
      keys[place] = key;
      rows[place] = row;
    }
  }
}
