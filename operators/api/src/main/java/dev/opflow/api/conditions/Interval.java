package dev.opflow.api.conditions;

import dev.opflow.api.ProblemException;
import dev.opflow.api.table.ColumnName;
import dev.opflow.api.table.ColumnType;
import dev.opflow.api.table.Keys;
import dev.opflow.api.table.Longs;
import dev.opflow.api.table.Values;
import java.time.LocalDate;
import java.time.format.DateTimeParseException;
import java.util.List;

/**
 * The {@link Keys} that a typed value stands for, with both ends included. A day stands for all its
 * timestamps, and 2.5 for no integer: from 3 to 2.
 */
record Interval(long low, long high) {
  /**
   * What a text means among the cells of a column that does not hold text.
   *
   * @throws ProblemException if it means nothing there
   */
  static Interval of(String text, ColumnName column, ColumnType type) {
    try {
      return parse(text.strip(), type);
    } catch (ProblemException | DateTimeParseException | ArithmeticException _) {
      throw new ProblemException(
          "The column \"%s\" is of the type %s, and \"%s\" is not. Write a value such as %s."
              .formatted(column, type, text, example(type)));
    }
  }

  private static Interval parse(String text, ColumnType type) {
    if (type == ColumnType.NUMBER) {
      return point(Keys.of(number(text)));
    } else if (type == ColumnType.INTEGER && !text.matches("[+-]?\\d{1,19}")) {
      return new Interval((long) Math.ceil(number(text)), (long) Math.floor(number(text)));
    } else if (type == ColumnType.TIMESTAMP && !text.contains(":")) {
      long start = Math.multiplyExact(LocalDate.parse(text).toEpochDay(), Longs.MICROS_PER_DAY);
      return new Interval(start, start + Longs.MICROS_PER_DAY - 1);
    }
    return point(Keys.of(Values.parse(type, List.of(text.replace(' ', 'T'))))[0]);
  }

  private static double number(String text) {
    return Values.parse(ColumnType.NUMBER, List.of(text)).numbers()[0];
  }

  private static Interval point(long key) {
    return new Interval(key, key);
  }

  private static String example(ColumnType type) {
    return switch (type) {
      case BOOLEAN -> "true or false";
      case DATE -> "2024-01-31";
      case TIMESTAMP -> "2024-01-31 or 2024-01-31 14:30";
      default -> "1200 or 0.5";
    };
  }
}
