package dev.opflow.api.table;

import java.util.Arrays;

/**
 * The different values among some cells, numbered in the order in which they occur.
 *
 * @param codes the number of each row's value, or {@link Texts#MISSING}
 * @param firstRows the row in which each value first occurs
 */
public record Distinct(int[] codes, int[] firstRows) {
  private static final int FIRST_CAPACITY = 64;
  private static final long GOLDEN_RATIO = 0x9E3779B97F4A7C15L;

  /** Numbers the values of cells of any type. */
  public static Distinct of(Values values) {
    long[] keys = Keys.of(values);
    int[] codes = new int[keys.length];
    int[] firstRows = new int[FIRST_CAPACITY];
    long[] known = new long[FIRST_CAPACITY];
    int[] slots = slots(known, 0);
    int count = 0;
    for (int row = 0; row < keys.length; row++) {
      if (keys[row] == Keys.MISSING) {
        codes[row] = Texts.MISSING;
        continue;
      }
      int slot = find(keys[row], slots, known);
      if (slots[slot] == 0) {
        firstRows[count] = row;
        known[count] = keys[row];
        slots[slot] = ++count;
      }
      codes[row] = slots[slot] - 1;
      if (count == known.length) {
        firstRows = Arrays.copyOf(firstRows, 2 * count);
        known = Arrays.copyOf(known, 2 * count);
        slots = slots(known, count);
      }
    }
    return new Distinct(codes, Arrays.copyOf(firstRows, count));
  }

  /**
   * An open hash table that is at most half full. A slot holds a code plus 1, or 0 if it is free.
   */
  private static int[] slots(long[] known, int count) {
    int[] slots = new int[2 * known.length];
    for (int code = 0; code < count; code++) {
      slots[find(known[code], slots, known)] = code + 1;
    }
    return slots;
  }

  private static int find(long key, int[] slots, long[] known) {
    int mask = slots.length - 1;
    int slot = (int) ((key * GOLDEN_RATIO) >>> Long.numberOfLeadingZeros(mask));
    while (slots[slot] != 0 && known[slots[slot] - 1] != key) {
      slot = (slot + 1) & mask;
    }
    return slot;
  }
}
