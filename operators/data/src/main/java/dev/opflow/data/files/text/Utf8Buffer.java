package dev.opflow.data.files.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.opflow.api.table.Spelling;
import java.io.IOException;
import java.io.OutputStream;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.stream.IntStream;
import tools.jackson.core.io.NumberOutput;

/** Bytes that are being put together for a text file. */
final class Utf8Buffer {
  private static final int THOUSAND = 1_000;
  private static final VarHandle INTS =
      MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.LITTLE_ENDIAN);

  /** The numbers from 000 to 999, with the first digit in the lowest byte. */
  private static final int[] THREE_DIGITS =
      IntStream.range(0, THOUSAND)
          .map(n -> ('0' + n / 100) | (('0' + n / 10 % 10) << 8) | (('0' + n % 10) << 16))
          .toArray();

  private static final long QUICK_SCALE = 1_000_000;
  private static final double QUICK_LIMIT = 1e9;

  /** Between these two sizes, Java and Jackson spell a number as {@link Spelling} does. */
  private static final double LEAST_PLAIN = 1e-3;

  private static final double LEAST_WITH_EXPONENT = 1e7;

  private byte[] bytes;
  private int length;

  /** A buffer with room for that many bytes to begin with. */
  Utf8Buffer(int capacity) {
    bytes = new byte[capacity];
  }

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
    addDigits(Math.abs(value));
  }

  /**
   * Adds the shortest digits that read back as a finite number, with a point even if it is whole.
   */
  void addNumber(double value) {
    double size = Math.abs(value);
    long scaled = Math.round(size * QUICK_SCALE);
    // No two numbers of 15 digits are one double, so digits that give it back are its shortest.
    if (size < QUICK_LIMIT && (double) scaled / QUICK_SCALE == size) {
      addMillionths(value < 0, scaled);
    } else if (size >= LEAST_PLAIN && size < LEAST_WITH_EXPONENT) {
      reserve(NumberOutput.MAX_DOUBLE_BYTES);
      length = NumberOutput.outputDouble(value, bytes, length);
    } else {
      String text = Spelling.of(value);
      add(text.indexOf('.') >= 0 ? text : text + ".0");
    }
  }

  byte[] toBytes() {
    return Arrays.copyOf(bytes, length);
  }

  void writeTo(OutputStream out) throws IOException {
    out.write(bytes, 0, length);
  }

  /** This takes half as long as the general way. */
  private void addMillionths(boolean isNegative, long scaled) {
    if (isNegative) {
      add('-');
    }
    addDigits(scaled / QUICK_SCALE);
    add('.');
    int decimals = (int) (scaled % QUICK_SCALE);
    addThreeDigits(decimals / THOUSAND, 0);
    if (decimals % THOUSAND != 0) {
      addThreeDigits(decimals % THOUSAND, 0);
    }
    while (bytes[length - 1] == '0' && bytes[length - 2] != '.') {
      length--;
    }
  }

  private void addDigits(long value) {
    if (value < THOUSAND) {
      addThreeDigits((int) value, value < 10 ? 2 : value < 100 ? 1 : 0);
    } else {
      addDigits(value / THOUSAND);
      addThreeDigits((int) (value % THOUSAND), 0);
    }
  }

  /** Writes four bytes at once, of which the last is spare. */
  private void addThreeDigits(int value, int zerosLeftOut) {
    reserve(Integer.BYTES);
    INTS.set(bytes, length, THREE_DIGITS[value] >>> (Byte.SIZE * zerosLeftOut));
    length += 3 - zerosLeftOut;
  }

  private void reserve(int count) {
    if (length + count > bytes.length) {
      bytes = Arrays.copyOf(bytes, Math.max(length + count, 2 * bytes.length));
    }
  }
}
