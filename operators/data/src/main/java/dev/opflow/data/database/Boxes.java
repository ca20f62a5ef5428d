package dev.opflow.data.database;

import dev.opflow.api.table.ColumnType;
import dev.opflow.api.table.Longs;
import dev.opflow.api.table.Numbers;
import dev.opflow.api.table.Spelling;
import dev.opflow.api.table.Texts;
import dev.opflow.api.table.Values;
import dev.opflow.data.shape.Cells;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.format.DateTimeFormatter;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Turns a driver's boxed cells into a column's arrays. */
final class Boxes {
  private Boxes() {}

  /** The cells in the narrowest type that holds them exactly; the fallback, if all are null. */
  static Values unbox(List<@Nullable Object> cells, ColumnType fallback) {
    ColumnType type = typeOf(cells).orElse(fallback);
    if (type == ColumnType.TEXT) {
      return Texts.of(cells.stream().map(Boxes::text).toArray(String[]::new));
    } else if (type == ColumnType.NUMBER) {
      double[] numbers = new double[cells.size()];
      Arrays.setAll(
          numbers,
          row -> cells.get(row) instanceof Number number ? number.doubleValue() : Double.NaN);
      return new Numbers(numbers);
    }
    long[] longs = new long[cells.size()];
    Arrays.setAll(longs, row -> whole(cells.get(row)));
    return new Longs(type, longs);
  }

  private static Optional<ColumnType> typeOf(List<@Nullable Object> cells) {
    ColumnType type = null;
    boolean hasLongInteger = false;
    for (Object cell : cells) {
      if (cell != null) {
        ColumnType own = typeOf(cell);
        type =
            type == null || type == own
                ? own
                : type.isNumeric() && own.isNumeric() ? ColumnType.NUMBER : ColumnType.TEXT;
        hasLongInteger |= cell instanceof Long whole && Math.abs(whole) > Cells.MAX_EXACT;
      }
    }
    return Optional.ofNullable(
        type == ColumnType.NUMBER && hasLongInteger ? ColumnType.TEXT : type);
  }

  private static ColumnType typeOf(Object cell) {
    if (cell instanceof Number) {
      return cell instanceof Long ? ColumnType.INTEGER : ColumnType.NUMBER;
    }
    return switch (cell) {
      case Boolean _ -> ColumnType.BOOLEAN;
      case LocalDate _ -> ColumnType.DATE;
      case LocalDateTime _ -> ColumnType.TIMESTAMP;
      default -> ColumnType.TEXT;
    };
  }

  private static long whole(@Nullable Object cell) {
    return switch (cell) {
      case Long whole -> whole;
      case Boolean truth -> truth ? 1 : 0;
      case LocalDate date -> date.toEpochDay();
      case LocalDateTime time -> Spelling.micros(time);
      case null, default -> Longs.MISSING;
    };
  }

  private static @Nullable String text(@Nullable Object cell) {
    return switch (cell) {
      case null -> null;
      case Double number -> Spelling.of(number);
      case LocalDateTime time -> DateTimeFormatter.ISO_LOCAL_DATE_TIME.format(time);
      default -> cell.toString();
    };
  }
}
