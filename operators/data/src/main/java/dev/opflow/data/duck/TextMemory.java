package dev.opflow.data.duck;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import org.jspecify.annotations.Nullable;

/**
 * Native copies of long texts, for DuckDB's cells to point to. They last while this object is
 * reachable.
 */
final class TextMemory {
  /** The address of a text for which there is no room. */
  static final long NOWHERE = 0;

  private static final long FIRST_BLOCK_BYTES = 1 << 8;
  private static final long MAX_BLOCK_BYTES = 1 << 20;
  private static final long ROOM_BYTES = 32 << 20;

  private @Nullable Arena arena;
  private MemorySegment block = MemorySegment.NULL;
  private long used;
  private long room = ROOM_BYTES;

  /** The address of a copy. */
  synchronized long store(byte[] text) {
    if (used + text.length > block.byteSize()) {
      long size =
          Math.max(
              text.length, Math.clamp(2 * block.byteSize(), FIRST_BLOCK_BYTES, MAX_BLOCK_BYTES));
      if (size > room) {
        return NOWHERE;
      }
      room -= size;
      arena = arena == null ? Arena.ofAuto() : arena;
      block = arena.allocate(size);
      used = 0;
    }
    MemorySegment.copy(MemorySegment.ofArray(text), 0, block, used, text.length);
    used += text.length;
    return block.address() + used - text.length;
  }
}
