package dev.opflow.data.duck;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.opflow.api.table.Texts;
import dev.opflow.api.table.Values;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.duckdb.DuckDBReadableVector;

/**
 * Codes text cells. Two cells with the same 16 bytes hold the same text, so a small cache of recent
 * cells saves making a string for most of them.
 */
final class TextStore implements Store {
  private static final int MAX_SLOTS = 1 << 13;
  private static final long MIXER = 0x9E3779B97F4A7C15L;

  /** A slot holds the two halves of a cell, its code, and the turn in which it was filled. */
  private static final int SLOT_LONGS = 4;

  /** The text of each code. One that the cache has forgotten comes again. */
  private final List<String> texts = new ArrayList<>();

  private int[] codes = {};
  private long[] cache = {};
  private long turn;
  private long firstTurnOfBatch = 1;

  @Override
  public void add(DuckDBReadableVector vector, int start, int count, int to, int capacity) {
    codes = codes.length < capacity ? Arrays.copyOf(codes, capacity) : codes;
    int slots = Math.min(MAX_SLOTS, Integer.highestOneBit(capacity));
    cache = cache.length < SLOT_LONGS * slots ? new long[SLOT_LONGS * slots] : cache;
    turn++;
    VectorMemory memory = VectorMemory.of(vector);
    memory.forEachNull(start, count, index -> codes[to + index] = Texts.MISSING);
    for (int index = 0; index < count; index++) {
      if (codes[to + index] != Texts.MISSING) {
        codes[to + index] = code(memory, start + index, slots);
      }
    }
  }

  @Override
  public Values release(int size) {
    Texts released =
        Texts.of(texts.toArray(String[]::new))
            .take(size < codes.length ? Arrays.copyOf(codes, size) : codes);
    codes = new int[0];
    texts.clear();
    firstTurnOfBatch = turn + 1;
    return released;
  }

  private int code(VectorMemory memory, int row, int slots) {
    ByteBuffer cells = memory.cells();
    int offset = row * VectorMemory.TEXT_CELL_BYTES;
    long low = cells.getLong(offset);
    long high = cells.getLong(offset + Long.BYTES);
    long hash = Long.rotateLeft((low * MIXER + high) * MIXER, Short.SIZE);
    int slot = SLOT_LONGS * (int) (hash & (slots - 1));
    // A long text is a pointer, which may point to another text in the next vector.
    long validSince = cells.getInt(offset) > VectorMemory.INLINE_BYTES ? turn : firstTurnOfBatch;
    if (cache[slot] != low || cache[slot + 1] != high || cache[slot + 3] < validSince) {
      cache[slot] = low;
      cache[slot + 1] = high;
      cache[slot + 2] = texts.size();
      cache[slot + 3] = turn;
      texts.add(new String(memory.text(row), UTF_8));
    }
    return (int) cache[slot + 2];
  }
}
