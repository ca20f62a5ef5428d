package dev.opflow.data.files.cells;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/** Looks at eight bytes of text at a time, as one word with the first byte lowest. */
public final class Words {
  /** Times a byte, this gives a word of eight such bytes. */
  public static final long EACH_BYTE = 0x0101010101010101L;

  private static final long HIGH_BITS = EACH_BYTE << 7;

  /** Multiplying by this moves the high bit of each byte into the highest byte. */
  private static final long GATHERER = 0x0002040810204081L;

  private static final long ZERO_DIGITS = '0' * EACH_BYTE;
  private static final VarHandle LONGS =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

  private Words() {}

  /** The word that starts there. */
  public static long at(byte[] bytes, int index) {
    return (long) LONGS.get(bytes, index);
  }

  /** Sets the high bit of each byte that has this value. */
  public static long matches(long word, int value) {
    long differences = word ^ (value * EACH_BYTE);
    return ~(((differences & ~HIGH_BITS) + ~HIGH_BITS) | differences) & HIGH_BITS;
  }

  /** Some matches as eight bits, with the first byte's lowest. */
  public static long bits(long matches) {
    return (matches * GATHERER) >>> (Long.SIZE - Byte.SIZE);
  }

  /** The index of the first byte among some matches, or 8 if there is none. */
  public static int first(long matches) {
    return Long.numberOfTrailingZeros(matches) >>> 3;
  }

  /** The first one to eight bytes of a word, moved to its end behind the digit 0. */
  public static long padded(long word, int count) {
    return (word << (Long.SIZE - Byte.SIZE * count))
        | (ZERO_DIGITS >>> 1 >>> (Byte.SIZE * count - 1));
  }

  /** The word without one byte, and with the digit 0 at its start. */
  public static long without(long word, int index) {
    long before = (1L << (Byte.SIZE * index)) - 1;
    return (word & (~before << Byte.SIZE)) | ((word & before) << Byte.SIZE) | '0';
  }

  /** The number that eight digits spell, or -1 if a byte is no digit. */
  public static int number(long word) {
    long digits = word - ZERO_DIGITS;
    if (((digits | (word + (0x7F - '9') * EACH_BYTE)) & HIGH_BITS) != 0) {
      return -1;
    }
    // Neighbours join into pairs, then into fours, then into the whole.
    long pairs = (10 * digits + (digits >>> 8)) & 0x00FF00FF00FF00FFL;
    long fours = (100 * pairs + (pairs >>> 16)) & 0x0000FFFF0000FFFFL;
    return (int) (10_000 * fours + (fours >>> 32));
  }
}
