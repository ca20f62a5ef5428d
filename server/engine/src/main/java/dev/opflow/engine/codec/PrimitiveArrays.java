package dev.opflow.engine.codec;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.DoubleBuffer;
import java.nio.FloatBuffer;
import java.nio.IntBuffer;
import java.nio.LongBuffer;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/** Arrays of primitives as little-endian bytes. */
public final class PrimitiveArrays {
  private PrimitiveArrays() {}

  /** The bytes of an array. */
  public static byte[] toBytes(Object array) {
    return switch (array) {
      case byte[] bytes -> bytes;
      case boolean[] flags ->
          fill(
              flags.length,
              1,
              buffer ->
                  IntStream.range(0, flags.length)
                      .forEach(i -> buffer.put((byte) (flags[i] ? 1 : 0))));
      case int[] ints -> fill(ints.length, Integer.BYTES, buffer -> buffer.asIntBuffer().put(ints));
      case long[] longs ->
          fill(longs.length, Long.BYTES, buffer -> buffer.asLongBuffer().put(longs));
      case float[] floats ->
          fill(floats.length, Float.BYTES, buffer -> buffer.asFloatBuffer().put(floats));
      case double[] doubles ->
          fill(doubles.length, Double.BYTES, buffer -> buffer.asDoubleBuffer().put(doubles));
      default ->
          throw new IllegalArgumentException(
              array.getClass().getSimpleName() + " is not plain data");
    };
  }

  /** The array of that primitive type which has these bytes. */
  public static Object fromBytes(byte[] bytes, Class<?> itemType) {
    ByteBuffer buffer = ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
    if (itemType == int.class) {
      return IntBuffer.allocate(bytes.length / Integer.BYTES).put(buffer.asIntBuffer()).array();
    } else if (itemType == long.class) {
      return LongBuffer.allocate(bytes.length / Long.BYTES).put(buffer.asLongBuffer()).array();
    } else if (itemType == float.class) {
      return FloatBuffer.allocate(bytes.length / Float.BYTES).put(buffer.asFloatBuffer()).array();
    } else if (itemType == double.class) {
      return DoubleBuffer.allocate(bytes.length / Double.BYTES)
          .put(buffer.asDoubleBuffer())
          .array();
    } else if (itemType == boolean.class) {
      boolean[] flags = new boolean[bytes.length];
      IntStream.range(0, flags.length).forEach(i -> flags[i] = bytes[i] != 0);
      return flags;
    }
    return bytes;
  }

  private static byte[] fill(int length, int itemBytes, Consumer<ByteBuffer> content) {
    ByteBuffer buffer =
        ByteBuffer.allocate(Math.multiplyExact(length, itemBytes)).order(ByteOrder.LITTLE_ENDIAN);
    content.accept(buffer);
    return buffer.array();
  }
}
