package dev.opflow.engine.codec;

import java.lang.reflect.Array;
import tools.jackson.databind.JsonNode;

/** Follows the references that {@link ArrayWriter} gave. */
final class ArrayReader {
  private final byte[] bytes;
  private long unread;

  ArrayReader(byte[] bytes) {
    this.bytes = bytes;
    this.unread = bytes.length;
  }

  Object read(JsonNode reference, Class<?> itemType) {
    if (reference.isArray() && reference.isEmpty()) {
      return Array.newInstance(itemType, 0);
    }
    Packing packing = Packing.named(reference.required(0).asString());
    long length = packing.bytes(reference.required(2).asInt());
    // Without this, many references to the same bytes would let a small file fill the memory.
    unread -= length;
    if (unread < 0) {
      throw new IllegalArgumentException("the arrays are longer than their bytes");
    }
    return packing.unpack(
        PrimitiveArrays.window(bytes, reference.required(1).asInt(), Math.toIntExact(length)),
        itemType);
  }
}
