package dev.opflow.data.files.text;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/** Finds the first of three bytes, looking at eight at a time. */
final class ByteSearch {
  private static final VarHandle WORDS =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
  private static final long ONES = 0x0101010101010101L;
  private static final long HIGH_BITS = 0x8080808080808080L;

  private ByteSearch() {}

  /** The index of the first line break or wanted byte from {@code start} on, or else the limit. */
  static int breakOr(byte wanted, byte[] bytes, int start, int limit) {
    long pattern = ONES * (wanted & 0xFF);
    int at = start;
    for (; at + Long.BYTES <= limit; at += Long.BYTES) {
      long word = (long) WORDS.get(bytes, at);
      long hits = zeros(word ^ pattern) | zeros(word ^ (ONES * '\n')) | zeros(word ^ (ONES * '\r'));
      if (hits != 0) {
        return at + Long.numberOfTrailingZeros(hits) / Byte.SIZE;
      }
    }
    while (at < limit && bytes[at] != wanted && !isBreak(bytes[at])) {
      at++;
    }
    return at;
  }

  static boolean isBreak(byte letter) {
    return letter == '\n' || letter == '\r';
  }

  /** Sets the high bit of the lowest zero byte, and perhaps of bytes above it. */
  private static long zeros(long word) {
    return (word - ONES) & ~word & HIGH_BITS;
  }
}
