package dev.opflow.data.duck;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.opflow.api.table.Texts;
import dev.opflow.api.table.Values;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.Map;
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

  private final Map<String, Integer> dictionary = new LinkedHashMap<>();
  private final byte[] inline = new byte[VectorMemory.INLINE_BYTES];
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
        codes[to + index] = code(vector, memory.cells(), start + index, slots);
      }
    }
  }

  @Override
  public Values release(int size) {
    Texts texts =
        new Texts(
            size < codes.length ? Arrays.copyOf(codes, size) : codes,
            dictionary.keySet().toArray(String[]::new));
    codes = new int[0];
    dictionary.clear();
    firstTurnOfBatch = turn + 1;
    return texts;
  }

  private int code(DuckDBReadableVector vector, ByteBuffer cells, int row, int slots) {
    int offset = row * VectorMemory.TEXT_CELL_BYTES;
    int length = cells.getInt(offset);
    long low = cells.getLong(offset);
    long high = cells.getLong(offset + Long.BYTES);
    long hash = Long.rotateLeft((low * MIXER + high) * MIXER, Short.SIZE);
    int slot = SLOT_LONGS * (int) (hash & (slots - 1));
    // A long text is a pointer, which may point to another text in the next vector.
    long validSince = length > inline.length ? turn : firstTurnOfBatch;
    if (cache[slot] != low || cache[slot + 1] != high || cache[slot + 3] < validSince) {
      String text =
          length > inline.length ? vector.getString(row) : inlineText(cells, offset, length);
      cache[slot] = low;
      cache[slot + 1] = high;
      cache[slot + 2] = dictionary.computeIfAbsent(text, _ -> dictionary.size());
      cache[slot + 3] = turn;
    }
    return (int) cache[slot + 2];
  }

  private String inlineText(ByteBuffer cells, int offset, int length) {
    cells.get(offset + Integer.BYTES, inline);
    return new String(inline, 0, length, UTF_8);
  }
}
