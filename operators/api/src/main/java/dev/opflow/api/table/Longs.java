package dev.opflow.api.table;

import java.nio.LongBuffer;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Cells that are whole numbers inside: integers, booleans (0 and 1), dates (days since 1970) and
 * timestamps (microseconds since 1970, with no time zone).
 */
public record Longs(ColumnType type, long[] longs) implements Values {
  /** Stands in a missing cell. */
  public static final long MISSING = Long.MIN_VALUE;

  /** A timestamp's units in a date's. */
  public static final long MICROS_PER_DAY = 86_400_000_000L;

  public Longs {
    if (type == ColumnType.NUMBER || type == ColumnType.TEXT) {
      throw new IllegalArgumentException(type + " is not stored as whole numbers");
    }
  }

  /** Integer cells with these values. */
  public static Longs of(long... integers) {
    return new Longs(ColumnType.INTEGER, integers);
  }

  @Override
  public int size() {
    return longs.length;
  }

  @Override
  public boolean isMissing(int row) {
    return longs[row] == MISSING;
  }

  @Override
  public int missingCount() {
    long count = 0;
    for (long value : longs) {
      count += (value & -value) >>> 63; // Only MISSING has no bit below its sign. Runs on vectors.
    }
    return (int) count;
  }

  @Override
  public @Nullable String text(int row) {
    return isMissing(row) ? null : Spelling.of(type, longs[row]);
  }

  @Override
  public double[] numbers() {
    double[] numbers = new double[longs.length];
    for (int row = 0; row < longs.length; row++) {
      numbers[row] = isMissing(row) ? Double.NaN : (double) longs[row];
    }
    return numbers;
  }

  @Override
  public Longs take(int[] rows) {
    long[] taken = new long[rows.length];
    for (int i = 0; i < rows.length; i++) {
      taken[i] = rows[i] < 0 ? MISSING : longs[rows[i]];
    }
    return new Longs(type, taken);
  }

  @Override
  public Longs slice(int start, int end) {
    return new Longs(type, Arrays.copyOfRange(longs, start, end));
  }

  static Longs join(ColumnType type, List<Values> pieces, int size) {
    LongBuffer joined = LongBuffer.allocate(size);
    pieces.forEach(piece -> joined.put(((Longs) piece).longs));
    return new Longs(type, joined.array());
  }
}
