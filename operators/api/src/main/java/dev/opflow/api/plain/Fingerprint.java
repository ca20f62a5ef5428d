package dev.opflow.api.plain;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.opflow.api.table.Derivation;
import dev.opflow.api.table.TextOrder;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntToLongFunction;

/**
 * A hash of plain data by its content. Plain data is made of primitives, strings, enums, arrays,
 * lists, optionals, maps with string keys, and records of these. It holds no nulls.
 */
public final class Fingerprint {
  private static final int LENGTH_IN_BYTES = 16;

  private final MessageDigest digest;
  private final ByteBuffer buffer = ByteBuffer.allocate(1_024).order(ByteOrder.LITTLE_ENDIAN);

  /** Starts an empty fingerprint. */
  public Fingerprint() {
    try {
      digest = MessageDigest.getInstance("SHA-256");
    } catch (NoSuchAlgorithmException impossible) {
      throw new AssertionError("Every Java platform has SHA-256", impossible);
    }
  }

  /** The fingerprint of these values, in this order. */
  public static String of(Object... values) {
    return new Fingerprint().add(values).finish();
  }

  /**
   * Adds a value.
   *
   * @throws NotPlainException if it is not plain data
   */
  public Fingerprint add(Object value) {
    switch (value) {
      case String text -> addText('s', text);
      case Enum<?> constant -> addText('e', constant.name());
      case Boolean flag -> put('b', flag ? 1 : 0);
      case Double number -> put('d', Double.doubleToLongBits(number));
      case Float number -> put('f', Float.floatToIntBits(number));
      case Integer _, Long _ -> put('i', ((Number) value).longValue());
      case byte[] bytes -> addBytes('B', ByteBuffer.wrap(bytes));
      case ByteBuffer bytes -> addBytes('B', bytes);
      case boolean[] array -> addEach('Z', array.length, i -> array[i] ? 1 : 0);
      case int[] array -> addInts(array);
      case long[] array -> addEach('L', array.length, i -> array[i]);
      case float[] array -> addEach('F', array.length, i -> Float.floatToIntBits(array[i]));
      case double[] array -> addDoubles(array);
      case Object[] array -> add(Arrays.asList(array));
      case Optional<?> optional -> add(optional.stream().toList());
      case List<?> list -> {
        put('l', list.size());
        list.forEach(this::add);
      }
      case Map<?, ?> map -> addMap(map);
      case Derivation derivation -> addText('o', derivation.id());
      case Record record -> {
        addText('r', record.getClass().getSimpleName());
        add(Records.values(record));
      }
      case null, default -> throw NotPlainException.of(value);
    }
    return this;
  }

  /** The fingerprint of all that was added, as 32 hexadecimal digits. */
  public String finish() {
    flush();
    return HexFormat.of().formatHex(digest.digest(), 0, LENGTH_IN_BYTES);
  }

  private void addMap(Map<?, ?> map) {
    put('m', map.size());
    Object[] keys = map.keySet().toArray();
    Object[] values = map.values().toArray();
    for (int index :
        TextOrder.natural(Arrays.stream(keys).map(Object::toString).toArray(String[]::new))) {
      add(keys[index]).add(values[index]);
    }
  }

  private void addText(char tag, String text) {
    addBytes(tag, ByteBuffer.wrap(text.getBytes(UTF_8)));
  }

  private void addBytes(char tag, ByteBuffer bytes) {
    put(tag, bytes.remaining());
    if (bytes.remaining() <= buffer.remaining()) {
      buffer.put(bytes);
    } else {
      flush();
      digest.update(bytes);
    }
  }

  /** A forest holds millions of these, and is hashed whenever it scores a table. */
  private void addInts(int[] array) {
    put('I', array.length);
    for (int start = 0; start < array.length; ) {
      flush();
      int count = Math.min(array.length - start, buffer.capacity() / Integer.BYTES);
      buffer.asIntBuffer().put(array, start, count);
      buffer.position(count * Integer.BYTES);
      start += count;
    }
    flush();
  }

  private void addDoubles(double[] array) {
    put('D', array.length);
    for (double number : array) {
      put(Double.doubleToLongBits(number));
    }
  }

  private void addEach(char tag, int length, IntToLongFunction item) {
    put(tag, length);
    for (int i = 0; i < length; i++) {
      put(item.applyAsLong(i));
    }
  }

  private void put(char tag, long value) {
    put(tag);
    put(value);
  }

  private void put(long value) {
    if (buffer.remaining() < Long.BYTES) {
      flush();
    }
    buffer.putLong(value);
  }

  private void flush() {
    digest.update(buffer.flip());
    buffer.clear();
  }
}
