package dev.opflow.evaluate.explore.summary;

import dev.opflow.api.table.Keys;
import dev.opflow.api.table.Values;
import java.util.Arrays;
import java.util.List;

/**
 * Counts different values exactly. They are first dealt into heaps by their hash, so that each heap
 * is counted in a table that fits the processor's cache.
 */
final class DistinctCount {
  /** Odd, so that different keys have different hashes. */
  private static final long GOLDEN_RATIO = 0x9E3779B97F4A7C15L;

  private static final int KEYS_PER_HEAP = 8_192;
  private static final int MAX_HEAP_BITS = 10;

  /** The key of a gap has only its top bit set, so any odd factor leaves it as it is. */
  private static final long MISSING_HASH = Keys.MISSING;

  private DistinctCount() {}

  /** The number of different values among cells that are not text. Gaps do not count. */
  static long of(List<Values> pieces) {
    long cells = pieces.stream().mapToLong(Values::size).sum();
    int heapBits =
        Math.clamp(Long.SIZE - Long.numberOfLeadingZeros(cells / KEYS_PER_HEAP), 1, MAX_HEAP_BITS);
    List<Dealt> dealt = pieces.stream().map(piece -> Dealt.of(Keys.of(piece), heapBits)).toList();
    long count = 0;
    long[] slots = new long[0];
    for (int heap = 0; heap < 1 << heapBits; heap++) {
      int size = 0;
      for (Dealt piece : dealt) {
        size += piece.starts[heap + 1] - piece.starts[heap];
      }
      int slotBits = Integer.SIZE - Integer.numberOfLeadingZeros(size) + 1;
      if (slots.length < 1 << slotBits) {
        slots = new long[1 << slotBits];
      }
      Arrays.fill(slots, 0, 1 << slotBits, MISSING_HASH);
      for (Dealt piece : dealt) {
        count += piece.insert(heap, heapBits, slots, slotBits);
      }
    }
    return count;
  }

  /** Hashes in the order of their heaps, and where each heap starts. */
  private record Dealt(long[] hashes, int[] starts) {
    static Dealt of(long[] keys, int heapBits) {
      int shift = Long.SIZE - heapBits;
      int[] starts = new int[(1 << heapBits) + 1];
      for (long key : keys) {
        starts[(int) ((key * GOLDEN_RATIO) >>> shift)]++;
      }
      for (int heap = 1; heap < starts.length; heap++) {
        starts[heap] += starts[heap - 1];
      }
      long[] hashes = new long[keys.length];
      for (long key : keys) {
        long hash = key * GOLDEN_RATIO;
        hashes[--starts[(int) (hash >>> shift)]] = hash;
      }
      return new Dealt(hashes, starts);
    }

    /**
     * Adds a heap to an open hash table, and tells how many were new. A gap looks like a free slot.
     */
    int insert(int heap, int heapBits, long[] slots, int slotBits) {
      int mask = (1 << slotBits) - 1;
      int added = 0;
      for (int index = starts[heap]; index < starts[heap + 1]; index++) {
        long hash = hashes[index];
        int slot = (int) ((hash << heapBits) >>> (Long.SIZE - slotBits));
        while (slots[slot] != MISSING_HASH && slots[slot] != hash) {
          slot = (slot + 1) & mask;
        }
        added += slots[slot] == hash ? 0 : 1;
        slots[slot] = hash;
      }
      return added;
    }
  }
}
