package dev.opflow.data.keys;

/** An open hash table from a group and a key to a number that is not negative. */
final class PairTable {
  private static final long GOLDEN_RATIO = 0x9E3779B97F4A7C15L;

  /** Each slot is two longs: the key, and then the group above the number plus 1; 0 if free. */
  private long[] slots = new long[1 << 11];

  private int size;

  /** The pair's number, which becomes the given one if the pair is new. */
  int putIfAbsent(int group, long key, int number) {
    int slot = find(group, key);
    if (slots[slot + 1] != 0) {
      return (int) slots[slot + 1] - 1;
    }
    slots[slot] = key;
    slots[slot + 1] = ((long) group << Integer.SIZE) | (number + 1);
    if (++size > slots.length / 4) {
      grow();
    }
    return number;
  }

  private int find(int group, long key) {
    int mask = slots.length - 1;
    long mixed = (key + group * GOLDEN_RATIO) * GOLDEN_RATIO;
    long hash = (mixed ^ (mixed >>> Integer.SIZE)) * GOLDEN_RATIO;
    int slot = (int) (hash >>> Long.numberOfLeadingZeros(mask)) & ~1;
    while (slots[slot + 1] != 0 && (slots[slot] != key || groupIn(slots[slot + 1]) != group)) {
      slot = (slot + 2) & mask;
    }
    return slot;
  }

  private void grow() {
    long[] full = slots;
    slots = new long[Math.multiplyExact(2, full.length)];
    for (int old = 0; old < full.length; old += 2) {
      if (full[old + 1] != 0) {
        int slot = find(groupIn(full[old + 1]), full[old]);
        slots[slot] = full[old];
        slots[slot + 1] = full[old + 1];
      }
    }
  }

  private static int groupIn(long entry) {
    return (int) (entry >>> Integer.SIZE);
  }
}
