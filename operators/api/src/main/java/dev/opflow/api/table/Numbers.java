package dev.opflow.api.table;

import java.nio.DoubleBuffer;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Floating-point cells. NaN is missing. */
public record Numbers(double[] numbers) implements Values {
  /** Cells with these values. */
  public static Numbers of(double... numbers) {
    return new Numbers(numbers);
  }

  @Override
  public ColumnType type() {
    return ColumnType.NUMBER;
  }

  @Override
  public int size() {
    return numbers.length;
  }

  @Override
  public boolean isMissing(int row) {
    return Double.isNaN(numbers[row]);
  }

  @Override
  public int missingCount() {
    long infinity = Double.doubleToRawLongBits(Double.POSITIVE_INFINITY);
    long count = 0;
    for (double number : numbers) {
      // Less its sign, only NaN has bits above infinity's. Without a branch, this runs on vectors.
      count += (infinity - (Double.doubleToRawLongBits(number) & Long.MAX_VALUE)) >>> 63;
    }
    return (int) count;
  }

  @Override
  public @Nullable String text(int row) {
    return isMissing(row) ? null : Spelling.of(numbers[row]);
  }

  @Override
  public Numbers take(int[] rows) {
    double[] taken = new double[rows.length];
    for (int i = 0; i < rows.length; i++) {
      taken[i] = rows[i] < 0 ? Double.NaN : numbers[rows[i]];
    }
    return new Numbers(taken);
  }

  @Override
  public Numbers slice(int start, int end) {
    return new Numbers(Arrays.copyOfRange(numbers, start, end));
  }

  static Numbers join(List<Values> pieces, int size) {
    DoubleBuffer joined = DoubleBuffer.allocate(size);
    pieces.forEach(piece -> joined.put(piece.numbers()));
    return new Numbers(joined.array());
  }
}
