package dev.opflow.engine.codec;

import java.nio.ByteBuffer;
import java.util.Arrays;

/**
 * An encoded record.
 *
 * @param structure JSON, in which each array of primitives is a reference
 * @param arrays what those references point into
 */
public record Document(byte[] structure, byte[] arrays) {
  /** Both parts in one. */
  byte[] joined() {
    return ByteBuffer.allocate(Math.addExact(Integer.BYTES + structure.length, arrays.length))
        .putInt(structure.length)
        .put(structure)
        .put(arrays)
        .array();
  }

  static Document split(byte[] joined) {
    int end = Integer.BYTES + ByteBuffer.wrap(joined).getInt();
    return new Document(
        Arrays.copyOfRange(joined, Integer.BYTES, end),
        Arrays.copyOfRange(joined, end, joined.length));
  }
}
