package dev.opflow.api.table;

import java.util.Comparator;

/** Stands a whole number in for each cell, so that one loop can compare cells of any type. */
public final class Keys {
  /** The key of a missing cell, which is below all others. */
  public static final long MISSING = Longs.MISSING;

  /** The order of texts: by their characters without regard to case, and then with it. */
  public static final Comparator<String> TEXT_ORDER =
      String.CASE_INSENSITIVE_ORDER.thenComparing(Comparator.naturalOrder());

  private Keys() {}

  /** Keys that are equal where the cells are. Except for text, they also rise with the cells. */
  public static long[] of(Values values) {
    return switch (values) {
      case Longs(_, long[] longs) -> longs;
      case Numbers(double[] numbers) -> {
        long[] keys = new long[numbers.length];
        for (int row = 0; row < keys.length; row++) {
          keys[row] = of(numbers[row]);
        }
        yield keys;
      }
      case Texts(int[] codes, _) -> {
        long[] keys = new long[codes.length];
        for (int row = 0; row < keys.length; row++) {
          keys[row] = codes[row] == Texts.MISSING ? MISSING : codes[row];
        }
        yield keys;
      }
    };
  }

  /** The bits of a negative double fall as it rises, so all but its sign are flipped. −0 is 0. */
  public static long of(double number) {
    long bits = Double.doubleToRawLongBits(number + 0.0);
    return Double.isNaN(number) ? MISSING : bits ^ ((bits >> 63) >>> 1);
  }
}
