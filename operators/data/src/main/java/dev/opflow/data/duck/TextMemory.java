package dev.opflow.data.duck;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.opflow.api.table.Texts;
import dev.opflow.data.shape.Cells;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.IdentityHashMap;
import org.jspecify.annotations.Nullable;

/** Texts as DuckDB's cells. Long ones lie in native memory, while this object is reachable. */
final class TextMemory {
  private static final long FIRST_BLOCK_BYTES = 1 << 8;
  private static final long MAX_BLOCK_BYTES = 1 << 20;

  private final IdentityHashMap<Texts, Coded> encoded = new IdentityHashMap<>();
  private @Nullable Arena arena;
  private MemorySegment block = MemorySegment.NULL;
  private long used;

  /**
   * A column that is ready for DuckDB.
   *
   * @param halves the two halves of each code's cell, after those of a missing one
   */
  record Coded(int[] codes, long[] halves) {}

  /** A column is encoded once, however often a query scans it. */
  synchronized Coded of(Texts column) {
    return encoded.computeIfAbsent(
        column,
        texts -> {
          Texts inUse = Cells.compact(texts);
          return new Coded(inUse.codes(), encode(inUse.dictionary()));
        });
  }

  /** DuckDB compares whole cells, so the bytes after a short text stay zero. */
  private long[] encode(String[] dictionary) {
    ByteBuffer cell =
        ByteBuffer.allocate(VectorMemory.TEXT_CELL_BYTES).order(ByteOrder.nativeOrder());
    long[] halves = new long[2 * (dictionary.length + 1)];
    for (int code = 0; code < dictionary.length; code++) {
      byte[] text = dictionary[code].getBytes(UTF_8);
      cell.putLong(0, 0).putLong(Long.BYTES, 0).putInt(0, text.length);
      if (text.length <= VectorMemory.INLINE_BYTES) {
        cell.put(Integer.BYTES, text);
      } else {
        cell.put(Integer.BYTES, text, 0, VectorMemory.PREFIX_BYTES)
            .putLong(Long.BYTES, store(text));
      }
      halves[2 * code + 2] = cell.getLong(0);
      halves[2 * code + 3] = cell.getLong(Long.BYTES);
    }
    return halves;
  }

  /** Gives the address of a copy. */
  private long store(byte[] text) {
    if (used + text.length > block.byteSize()) {
      long usual = Math.clamp(2 * block.byteSize(), FIRST_BLOCK_BYTES, MAX_BLOCK_BYTES);
      arena = arena == null ? Arena.ofAuto() : arena;
      block = arena.allocate(Math.max(text.length, usual));
      used = 0;
    }
    MemorySegment.copy(MemorySegment.ofArray(text), 0, block, used, text.length);
    used += text.length;
    return block.address() + used - text.length;
  }
}
