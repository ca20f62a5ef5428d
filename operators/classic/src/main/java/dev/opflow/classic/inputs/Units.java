package dev.opflow.classic.inputs;

import static java.util.Objects.requireNonNull;

import dev.opflow.api.table.Column;
import dev.opflow.api.table.ColumnType;
import dev.opflow.api.table.Longs;
import dev.opflow.api.table.Spelling;
import dev.opflow.api.view.Wording;
import dev.opflow.learning.encoding.OneHot;
import dev.opflow.learning.encoding.Standardised;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Spells what a model learned in the terms of the user's columns. */
public final class Units {
  private final Map<String, ColumnType> types = new HashMap<>();

  /** The units of these columns. */
  public Units(List<Column> columns) {
    columns.forEach(column -> types.put(column.name(), column.type()));
  }

  /** The type of a column. */
  public ColumnType typeOf(String column) {
    return requireNonNull(types.get(column));
  }

  /** A value on a column's scale. Dates and times are rounded down. */
  public String spell(String column, double value) {
    ColumnType type = typeOf(column);
    return type == ColumnType.DATE || type == ColumnType.TIMESTAMP
        ? requireNonNull(new Longs(type, new long[] {(long) Math.floor(value)}).text(0))
        : Wording.number(value);
  }

  /** A mean and its deviation, both as far as the deviation's second digit. */
  public static String withSpread(double mean, double deviation) {
    if (!Double.isFinite(mean + deviation) || deviation == 0) {
      return Wording.number(mean);
    }
    int decimals = Math.max(0, 1 - (int) Math.floor(Math.log10(deviation)));
    return Stream.of(mean, deviation)
        .map(number -> BigDecimal.valueOf(number).setScale(decimals, RoundingMode.HALF_UP))
        .map(rounded -> Spelling.of(rounded.doubleValue()))
        .collect(Collectors.joining(" ± "));
  }

  /** The value that a scaled number stands for. */
  public static double unscale(double scaled, Standardised scaling) {
    return scaling.centre() + (scaling.factor() > 0 ? scaled / scaling.factor() : 0);
  }

  /** The name of a text's input: its category, or a question mark for a gap. */
  public static String category(OneHot text, int input) {
    return input < text.categories().size() ? text.categories().get(input) : "?";
  }

  /** The category with the greatest share, and that share. The shares begin at the offset. */
  public static String commonest(OneHot text, double[] shares, int offset) {
    return IntStream.range(0, text.width())
        .boxed()
        .max(Comparator.comparingDouble(input -> shares[offset + input]))
        .map(
            input ->
                "%s (%d%%)"
                    .formatted(category(text, input), Math.round(100 * shares[offset + input])))
        .orElse("");
  }
}
