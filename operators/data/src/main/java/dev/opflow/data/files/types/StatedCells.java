package dev.opflow.data.files.types;

import dev.opflow.api.table.ColumnType;
import dev.opflow.api.table.Longs;
import dev.opflow.api.table.Numbers;
import dev.opflow.api.table.Values;
import dev.opflow.data.files.types.TypeOptions.DateOrder;
import dev.opflow.data.files.types.TypeOptions.Decimal;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * Reads texts as a file's column is read when its type is stated, but each by itself. Without a
 * decimal mark or a date order, a text that depends on one, such as 1,234, does not fit.
 */
public final class StatedCells {
  private StatedCells() {}

  /** The value of each text, or a missing cell where it does not fit. The type is not text. */
  public static Values read(
      List<String> texts, ColumnType type, Optional<Decimal> decimal, Optional<DateOrder> order) {
    Convention convention =
        switch (type) {
          case INTEGER, NUMBER -> Convention.valueOf(decimal.orElse(Decimal.POINT).name());
          case DATE, TIMESTAMP ->
              order.map(stated -> Convention.valueOf(stated.name())).orElse(Convention.NONE);
          case BOOLEAN, TEXT -> Convention.NONE;
        };
    CellScanner scanner =
        Stream.of(Reading.values())
            .filter(reading -> reading.type() == type && reading.convention() == convention)
            .findFirst()
            .orElseThrow()
            .scanner(Leeway.STATED);
    boolean refusesCommas = type.isNumeric() && decimal.isEmpty();
    Predicate<String> fits =
        text -> !(refusesCommas && text.contains(",")) && scanner.scan(text.strip());
    return type == ColumnType.NUMBER
        ? new Numbers(
            texts.stream()
                .mapToDouble(text -> fits.test(text) ? scanner.number : Double.NaN)
                .toArray())
        : new Longs(
            type,
            texts.stream()
                .mapToLong(text -> fits.test(text) ? scanner.whole : Longs.MISSING)
                .toArray());
  }
}
