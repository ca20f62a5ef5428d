package dev.opflow.api.table;

import java.util.Arrays;

/**
 * The different values among cells that are not text, numbered in the order in which they occur.
 *
 * @param codes the number of each row's value
 * @param firstRows the row in which each value first occurs
 */
record Distinct(int[] codes, int[] firstRows) {
  private static final int FIRST_CAPACITY = 64;
  private static final long GOLDEN_RATIO = 0x9E3779B97F4A7C15L;

  static Distinct of(Values values) {
    long[] keys = values instanceof Longs(_, long[] longs) ? longs : bits(values.numbers());
    int[] codes = new int[keys.length];
    int[] firstRows = new int[FIRST_CAPACITY];
    int[] slots = slots(keys, firstRows, 0);
    int count = 0;
    for (int row = 0; row < keys.length; row++) {
      if (keys[row] == Longs.MISSING) {
        codes[row] = Texts.MISSING;
        continue;
      }
      int slot = find(keys[row], slots, keys, firstRows);
      if (slots[slot] == 0) {
        firstRows[count] = row;
        slots[slot] = ++count;
      }
      codes[row] = slots[slot] - 1;
      if (count == firstRows.length) {
        firstRows = Arrays.copyOf(firstRows, 2 * count);
        slots = slots(keys, firstRows, count);
      }
    }
    return new Distinct(codes, Arrays.copyOf(firstRows, count));
  }

  /** Adding 0 turns −0 into 0, which also frees its bits to stand for a missing cell. */
  private static long[] bits(double[] numbers) {
    long[] bits = new long[numbers.length];
    for (int row = 0; row < bits.length; row++) {
      bits[row] =
          Double.isNaN(numbers[row])
              ? Longs.MISSING
              : Double.doubleToRawLongBits(numbers[row] + 0.0);
    }
    return bits;
  }

  /**
   * An open hash table that is at most half full. A slot holds a code plus 1, or 0 if it is free.
   */
  private static int[] slots(long[] keys, int[] firstRows, int count) {
    int[] slots = new int[2 * firstRows.length];
    for (int code = 0; code < count; code++) {
      slots[find(keys[firstRows[code]], slots, keys, firstRows)] = code + 1;
    }
    return slots;
  }

  private static int find(long key, int[] slots, long[] keys, int[] firstRows) {
    int mask = slots.length - 1;
    int slot = (int) ((key * GOLDEN_RATIO) >>> Long.numberOfLeadingZeros(mask));
    while (slots[slot] != 0 && keys[firstRows[slots[slot] - 1]] != key) {
      slot = (slot + 1) & mask;
    }
    return slot;
  }
}
