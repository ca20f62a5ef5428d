package dev.opflow.data.files.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.opflow.api.table.Spelling;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Arrays;

/** Bytes that are being put together for a text file. */
final class Utf8Buffer {
  private static final int LONGEST_INTEGER = 20;
  private static final int QUICK_DECIMALS = 6;
  private static final long QUICK_SCALE = 1_000_000;
  private static final double QUICK_LIMIT = 1e9;

  private byte[] bytes = new byte[1 << 12];
  private int length;

  /** Adds an ASCII character. */
  void add(char letter) {
    reserve(1);
    bytes[length++] = (byte) letter;
  }

  /** Adds bytes. */
  void add(byte[] more) {
    reserve(more.length);
    System.arraycopy(more, 0, bytes, length, more.length);
    length += more.length;
  }

  /** Adds a text. */
  void add(String text) {
    add(text.getBytes(UTF_8));
  }

  /** Adds the digits of an integer other than the least. */
  void addInteger(long value) {
    if (value < 0) {
      add('-');
    }
    addDigits(Math.abs(value), 1);
  }

  /**
   * Adds the shortest digits that read back as a finite number, with a point even if it is whole.
   */
  void addNumber(double value) {
    double size = Math.abs(value);
    long scaled = Math.round(size * QUICK_SCALE);
    // No two numbers of 15 digits are the same double, so digits that give it back are its
    // shortest.
    if (size >= QUICK_LIMIT || (double) scaled / QUICK_SCALE != size) {
      String text = Spelling.of(value);
      add(text.indexOf('.') >= 0 ? text : text + ".0");
      return;
    }
    if (value < 0) {
      add('-');
    }
    addDigits(scaled / QUICK_SCALE, 1);
    add('.');
    addDigits(scaled % QUICK_SCALE, QUICK_DECIMALS);
    while (bytes[length - 1] == '0' && bytes[length - 2] != '.') {
      length--;
    }
  }

  void writeTo(OutputStream out) throws IOException {
    out.write(bytes, 0, length);
  }

  private void addDigits(long value, int atLeast) {
    reserve(LONGEST_INTEGER);
    int count = 1;
    for (long rest = value; rest >= 10; rest /= 10) {
      count++;
    }
    count = Math.max(count, atLeast);
    long rest = value;
    for (int at = length + count - 1; at >= length; at--) {
      bytes[at] = (byte) ('0' + rest % 10);
      rest /= 10;
    }
    length += count;
  }

  private void reserve(int count) {
    if (length + count > bytes.length) {
      bytes = Arrays.copyOf(bytes, Math.max(length + count, 2 * bytes.length));
    }
  }
}
