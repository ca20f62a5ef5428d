package dev.opflow.data.columns;

import dev.opflow.api.ProblemException;
import dev.opflow.api.settings.Default;
import dev.opflow.api.settings.Help;
import dev.opflow.api.settings.Label;
import dev.opflow.api.settings.ShownWhen;
import dev.opflow.api.table.Column;
import dev.opflow.api.table.ColumnType;
import dev.opflow.api.table.Longs;
import dev.opflow.api.table.Numbers;
import dev.opflow.api.table.Texts;
import dev.opflow.api.table.Values;
import dev.opflow.data.files.types.StatedCells;
import dev.opflow.data.files.types.TypeOptions.DateOrder;
import dev.opflow.data.files.types.TypeOptions.Decimal;
import dev.opflow.data.shape.Cells;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.DoubleToLongFunction;
import java.util.stream.IntStream;

/** A way from one type to another. A cell that has no exact counterpart comes out missing. */
public record Conversion(
    @Label("New type") ColumnType type,
    @Label("Decimal mark")
        @Help("For text with commas in its numbers")
        @ShownWhen(
            setting = "type",
            is = {"integer", "number"})
        Optional<Decimal> decimal,
    @Label("Fractions") @ShownWhen(setting = "type", is = "integer") @Default("none")
        Rounding rounding,
    @Help("Which part comes first in a date such as 01/02/24")
        @ShownWhen(
            setting = "type",
            is = {"date", "timestamp"})
        Optional<DateOrder> dateOrder) {

  /** What becomes of a fraction on its way to an integer. */
  public enum Rounding {
    @Label("Cannot be converted")
    NONE,
    @Label("Round to the nearest")
    NEAREST,
    @Label("Round down")
    DOWN,
    @Label("Round up")
    UP;

    /** Halves are rounded away from zero, as spreadsheets do. */
    long toInteger(double number) {
      double whole =
          switch (this) {
            case NONE -> number;
            case NEAREST -> Math.abs(number % 1) == 0.5 ? number + number % 1 : Math.rint(number);
            case DOWN -> Math.floor(number);
            case UP -> Math.ceil(number);
          };
      return whole == Math.rint(whole) && Math.abs(whole) < 0x1p63 ? (long) whole : Longs.MISSING;
    }
  }

  /** Refuses a column from which no way leads to the type. */
  void check(Column column) {
    ColumnType from = column.type();
    boolean viaText =
        from == ColumnType.TEXT || type == ColumnType.TEXT || from == ColumnType.INTEGER;
    if (!viaText && Cells.isTime(from) != Cells.isTime(type)) {
      throw new ProblemException(
          "type",
          "\"%s\" is of the type %s, which cannot become %s. For a date's year or month, use Date parts; for anything else, a formula."
              .formatted(column.name(), from, type));
    }
  }

  /** The start of a sentence on how more values of that type could be converted. */
  String remedy(ColumnType from) {
    if (Cells.isTime(type)) {
      return "Choose the order of the dates' parts, replace such values first";
    } else if (from == ColumnType.TEXT && type.isNumeric()) {
      return "Choose the decimal mark%s, replace such values first"
          .formatted(type == ColumnType.INTEGER ? " or a way of rounding" : "");
    }
    return type == ColumnType.INTEGER ? "Say how to round fractions" : "Replace such values first";
  }

  Values apply(Values cells) {
    if (cells.type() == type) {
      return cells;
    } else if (type == ColumnType.TEXT) {
      return Texts.from(cells);
    } else if (Cells.isTime(cells.type())) {
      return type == ColumnType.DATE ? Cells.days((Longs) cells) : Cells.widen("", cells, type);
    } else if (cells instanceof Texts || Cells.isTime(type)) {
      return read(Texts.from(cells));
    }
    return switch (type) {
      case NUMBER -> toNumbers(((Longs) cells).longs());
      case BOOLEAN ->
          map(
              cells.numbers(),
              number -> number == 0 || number == 1 ? (long) number : Longs.MISSING);
      default -> map(cells.numbers(), rounding::toInteger);
    };
  }

  /** Reads each different text once. */
  private Values read(Texts texts) {
    List<String> distinct = new ArrayList<>();
    int[] places =
        texts.lookUp(
            text -> {
              distinct.add(text);
              return distinct.size() - 1;
            });
    Values values =
        switch (type) {
          case INTEGER -> readIntegers(distinct);
          case DATE -> Cells.days((Longs) read(distinct, ColumnType.TIMESTAMP));
          default -> read(distinct, type);
        };
    return values.take(places);
  }

  private Values read(List<String> texts, ColumnType as) {
    return StatedCells.read(texts, as, decimal, dateOrder);
  }

  /** Only what is no integer goes by way of a double, which could not hold a long one. */
  private Longs readIntegers(List<String> texts) {
    Longs exact = (Longs) read(texts, ColumnType.INTEGER);
    if (rounding == Rounding.NONE || exact.missingCount() == 0) {
      return exact;
    }
    double[] numbers = read(texts, ColumnType.NUMBER).numbers();
    return Longs.of(
        IntStream.range(0, numbers.length)
            .mapToLong(
                row -> exact.isMissing(row) ? rounding.toInteger(numbers[row]) : exact.longs()[row])
            .toArray());
  }

  private static Numbers toNumbers(long[] integers) {
    double[] numbers = new double[integers.length];
    for (int row = 0; row < numbers.length; row++) {
      boolean exact = integers[row] >= -Cells.MAX_EXACT && integers[row] <= Cells.MAX_EXACT;
      numbers[row] = exact ? (double) integers[row] : Double.NaN;
    }
    return new Numbers(numbers);
  }

  private Longs map(double[] numbers, DoubleToLongFunction function) {
    long[] longs = new long[numbers.length];
    for (int row = 0; row < longs.length; row++) {
      longs[row] = function.applyAsLong(numbers[row]);
    }
    return new Longs(type, longs);
  }
}
