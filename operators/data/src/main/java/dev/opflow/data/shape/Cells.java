package dev.opflow.data.shape;

import dev.opflow.api.ProblemException;
import dev.opflow.api.table.ColumnType;
import dev.opflow.api.table.Longs;
import dev.opflow.api.table.Numbers;
import dev.opflow.api.table.Texts;
import dev.opflow.api.table.Values;
import dev.opflow.api.view.Wording;
import java.util.Arrays;
import java.util.Optional;

/** Moves cells between the types that hold the same values. */
public final class Cells {
  /** Every whole number up to this size is exact as a double. */
  public static final long MAX_EXACT = 1L << 53;

  private Cells() {}

  /** The type that holds the values of both, if there is one. */
  public static Optional<ColumnType> commonType(ColumnType one, ColumnType other) {
    if (one == other) {
      return Optional.of(one);
    } else if (one.isNumeric() && other.isNumeric()) {
      return Optional.of(ColumnType.NUMBER);
    }
    return isTime(one) && isTime(other) ? Optional.of(ColumnType.TIMESTAMP) : Optional.empty();
  }

  /** Whether the type is a date or a timestamp. */
  public static boolean isTime(ColumnType type) {
    return type == ColumnType.DATE || type == ColumnType.TIMESTAMP;
  }

  /** A column's cells in their {@link #commonType} with another, which must keep them exact. */
  public static Values widen(String column, Values values, ColumnType type) {
    if (values.type() == type) {
      return values;
    }
    long[] longs = ((Longs) values).longs();
    if (type == ColumnType.TIMESTAMP) {
      long[] micros = new long[longs.length];
      Arrays.setAll(
          micros, row -> values.isMissing(row) ? Longs.MISSING : longs[row] * Longs.MICROS_PER_DAY);
      return new Longs(type, micros);
    }
    for (long integer : longs) {
      if (integer != Longs.MISSING && Math.abs(integer) > MAX_EXACT) {
        throw new ProblemException(
            "The column \"%s\" has the integer %d, which would lose digits among numbers with fractions. Convert the columns to one type first."
                .formatted(column, integer));
      }
    }
    return new Numbers(values.numbers());
  }

  /**
   * Numbers as integers again, if they all are whole. A model may hand a step numbers where the
   * flow had integers, and the step must then do what it did in the flow.
   */
  public static Values narrow(Values values, ColumnType typeInFlow) {
    if (typeInFlow != ColumnType.INTEGER || !(values instanceof Numbers(double[] numbers))) {
      return values;
    }
    long[] integers = new long[numbers.length];
    for (int row = 0; row < numbers.length; row++) {
      integers[row] = Double.isNaN(numbers[row]) ? Longs.MISSING : (long) numbers[row];
      if (!isWhole(numbers[row])) {
        return values;
      }
    }
    return Longs.of(integers);
  }

  /** Whether a column of integers could hold this cell. */
  public static boolean isWhole(double number) {
    return Double.isNaN(number) || (double) (long) number == number;
  }

  /** The day of each date or timestamp. */
  public static Longs days(Longs cells) {
    if (cells.type() == ColumnType.DATE) {
      return cells;
    }
    long[] micros = cells.longs();
    long[] days = new long[micros.length];
    for (int row = 0; row < days.length; row++) {
      days[row] =
          micros[row] == Longs.MISSING
              ? Longs.MISSING
              : Math.floorDiv(micros[row], Longs.MICROS_PER_DAY);
    }
    return new Longs(ColumnType.DATE, days);
  }

  /** Says what a cell holds, as in: "city" is 'Oslo'. */
  public static String describe(String column, Values values, int row) {
    String text = values.text(row);
    if (text == null) {
      return "\"%s\" is missing".formatted(column);
    }
    String cut = Wording.brief(text);
    return "\"%s\" is %s".formatted(column, values instanceof Texts ? "'" + cut + "'" : cut);
  }

  /** The same texts, with a dictionary that is no longer than the column. */
  public static Texts compact(Texts texts) {
    return texts.dictionary().length > texts.size() ? texts.renumbered() : texts;
  }

  /** That many cells with one text. */
  public static Texts repeated(String text, int rowCount) {
    return new Texts(new int[rowCount], new String[] {text});
  }

  /** That many missing cells. */
  public static Values missing(ColumnType type, int rowCount) {
    int[] none = new int[rowCount];
    Arrays.fill(none, -1);
    return Values.empty(type).take(none);
  }
}
