package dev.opflow.engine.codec;

import java.lang.reflect.Array;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.DoubleBuffer;
import java.nio.FloatBuffer;
import java.nio.IntBuffer;
import java.nio.LongBuffer;
import java.util.stream.IntStream;

/** Arrays of primitives as little-endian bytes. */
public final class PrimitiveArrays {
  private PrimitiveArrays() {}

  /** The bytes of an array. */
  public static byte[] toBytes(Object array) {
    if (array instanceof byte[] bytes) {
      return bytes;
    }
    long size = Packing.widest(array.getClass().getComponentType()).bytes(Array.getLength(array));
    byte[] bytes = new byte[Math.toIntExact(size)];
    put(array, window(bytes, 0, bytes.length));
    return bytes;
  }

  /** The array of that primitive type which has these bytes. */
  public static Object fromBytes(byte[] bytes, Class<?> itemType) {
    return itemType == byte.class ? bytes : get(window(bytes, 0, bytes.length), itemType);
  }

  /** The array of that primitive type which fills the buffer, whose position stays as it is. */
  public static Object fromBytes(ByteBuffer bytes, Class<?> itemType) {
    return get(bytes.slice().order(ByteOrder.LITTLE_ENDIAN), itemType);
  }

  /** Some of the bytes, as a buffer of their own. */
  static ByteBuffer window(byte[] bytes, int start, int length) {
    return ByteBuffer.wrap(bytes, start, length).slice().order(ByteOrder.LITTLE_ENDIAN);
  }

  static void put(Object array, ByteBuffer buffer) {
    switch (array) {
      case boolean[] flags ->
          IntStream.range(0, flags.length).forEach(i -> buffer.put((byte) (flags[i] ? 1 : 0)));
      case int[] ints -> buffer.asIntBuffer().put(ints);
      case long[] longs -> buffer.asLongBuffer().put(longs);
      case float[] floats -> buffer.asFloatBuffer().put(floats);
      case double[] doubles -> buffer.asDoubleBuffer().put(doubles);
      default -> buffer.put((byte[]) array);
    }
  }

  static Object get(ByteBuffer buffer, Class<?> itemType) {
    int size = buffer.remaining();
    if (itemType == int.class) {
      return IntBuffer.allocate(size / Integer.BYTES).put(buffer.asIntBuffer()).array();
    } else if (itemType == long.class) {
      return LongBuffer.allocate(size / Long.BYTES).put(buffer.asLongBuffer()).array();
    } else if (itemType == float.class) {
      return FloatBuffer.allocate(size / Float.BYTES).put(buffer.asFloatBuffer()).array();
    } else if (itemType == double.class) {
      return DoubleBuffer.allocate(size / Double.BYTES).put(buffer.asDoubleBuffer()).array();
    } else if (itemType == boolean.class) {
      boolean[] flags = new boolean[size];
      IntStream.range(0, size).forEach(i -> flags[i] = buffer.get(i) != 0);
      return flags;
    }
    return ByteBuffer.allocate(size).put(buffer).array();
  }
}
