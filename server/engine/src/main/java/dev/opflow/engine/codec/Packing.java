package dev.opflow.engine.codec;

import dev.opflow.api.plain.NotPlainException;
import java.nio.ByteBuffer;
import java.util.Locale;

/** How the items of an array are stored: little-endian, in the narrowest form that is exact. */
enum Packing {
  I8(Byte.BYTES),
  I16(Short.BYTES),
  I32(Integer.BYTES),
  I64(Long.BYTES),
  F32(Float.BYTES),
  F64(Double.BYTES);

  private final int itemBytes;

  Packing(int itemBytes) {
    this.itemBytes = itemBytes;
  }

  /** The packing for an array of primitives. */
  static Packing of(Object array) {
    return switch (array) {
      case byte[] _, boolean[] _ -> I8;
      case int[] ints -> narrowest(ints);
      case long[] _ -> I64;
      case float[] _ -> F32;
      case double[] doubles -> areFloats(doubles) ? F32 : F64;
      default -> throw NotPlainException.of(array);
    };
  }

  static Packing named(String name) {
    return valueOf(name.toUpperCase(Locale.ROOT));
  }

  String spelling() {
    return name().toLowerCase(Locale.ROOT);
  }

  long bytes(int count) {
    return (long) count * itemBytes;
  }

  /** Writes an array at the start of a buffer. */
  void pack(Object array, ByteBuffer bytes) {
    switch (array) {
      case int[] ints when this == I8 -> {
        for (int i = 0; i < ints.length; i++) {
          bytes.put(i, (byte) ints[i]);
        }
      }
      case int[] ints when this == I16 -> {
        for (int i = 0; i < ints.length; i++) {
          bytes.putShort(i * Short.BYTES, (short) ints[i]);
        }
      }
      case double[] doubles when this == F32 -> {
        for (int i = 0; i < doubles.length; i++) {
          bytes.putFloat(i * Float.BYTES, (float) doubles[i]);
        }
      }
      default -> PrimitiveArrays.put(array, bytes);
    }
  }

  /** The array of that type whose items fill a buffer. */
  Object unpack(ByteBuffer bytes, Class<?> itemType) {
    int count = bytes.remaining() / itemBytes;
    if (itemType == int.class && (this == I8 || this == I16)) {
      int[] ints = new int[count];
      for (int i = 0; i < count; i++) {
        ints[i] = this == I8 ? bytes.get(i) : bytes.getShort(i * Short.BYTES);
      }
      return ints;
    }
    if (itemType == double.class && this == F32) {
      double[] doubles = new double[count];
      for (int i = 0; i < count; i++) {
        doubles[i] = bytes.getFloat(i * Float.BYTES);
      }
      return doubles;
    }
    if (this != widest(itemType)) {
      throw new IllegalArgumentException("%s does not hold %s".formatted(this, itemType));
    }
    return PrimitiveArrays.get(bytes, itemType);
  }

  /** The packing that holds any array of that primitive type. */
  static Packing widest(Class<?> itemType) {
    return switch (itemType.getName()) {
      case "byte", "boolean" -> I8;
      case "int" -> I32;
      case "long" -> I64;
      case "float" -> F32;
      case "double" -> F64;
      default -> throw new IllegalArgumentException(itemType + "[] is not plain data");
    };
  }

  private static Packing narrowest(int[] ints) {
    int bits = 0;
    for (int value : ints) {
      bits |= value ^ (value >> 31); // A negative number needs the bits of its complement.
    }
    if (bits <= Byte.MAX_VALUE) {
      return I8;
    }
    return bits <= Short.MAX_VALUE ? I16 : I32;
  }

  private static boolean areFloats(double[] doubles) {
    for (double value : doubles) {
      if ((float) value != value && !Double.isNaN(value)) {
        return false;
      }
    }
    return true;
  }
}
