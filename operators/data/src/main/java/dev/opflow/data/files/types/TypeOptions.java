package dev.opflow.data.files.types;

import dev.opflow.api.settings.Advanced;
import dev.opflow.api.settings.ColumnsOf;
import dev.opflow.api.settings.Default;
import dev.opflow.api.settings.Help;
import dev.opflow.api.settings.Label;
import dev.opflow.api.table.ColumnName;
import dev.opflow.api.table.ColumnType;
import dev.opflow.data.files.cells.Provenance;
import java.util.Collection;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** The settings that decide what cells mean. */
public record TypeOptions(
    @Help("The type of a column, where it should not be inferred") @ColumnsOf("table")
        Map<ColumnName, ColumnType> types,
    @Label("Missing values") @Help("Texts that stand for a missing value in every column")
        List<String> missing,
    @Label("Decimal mark") @Help("The sign before the decimals of a number") @Advanced
        Optional<Decimal> decimal,
    @Help("Which part comes first in a date such as 01/02/24") @Advanced
        Optional<DateOrder> dateOrder,
    @Label("Tidy text")
        @Help("Removes spaces around text, and spells accents and no-break spaces in one way")
        @Default("true")
        @Advanced
        boolean tidy) {

  /** The sign before the decimals. */
  public enum Decimal {
    @Label("Point: 1,234.5")
    POINT,
    @Label("Comma: 1.234,5")
    COMMA
  }

  /** The order of a date's parts. */
  public enum DateOrder {
    DAY_FIRST,
    MONTH_FIRST,
    YEAR_FIRST
  }

  /** The readings that a column may have. */
  EnumSet<Reading> readings(String column, Provenance.Habit habit) {
    EnumSet<Reading> readings = EnumSet.allOf(Reading.class);
    readings.removeIf(reading -> !allows(reading));
    ColumnType stated = types.get(new ColumnName(column));
    if (stated != null) {
      readings.removeIf(reading -> reading.type() != stated || reading == Reading.NOTHING);
      if (decimal.isEmpty() && habit != Provenance.Habit.COMMA) {
        // Here 1.234 is a number that does not fit, and not a thousand.
        readings.remove(Reading.INTEGER_COMMA);
      }
    }
    return readings;
  }

  /** The stated types with one more, as the setting spells them. */
  Map<String, String> typesWith(String column, ColumnType type) {
    Map<String, String> spelled = new LinkedHashMap<>();
    types.forEach((name, stated) -> spelled.put(name.name(), stated.toString()));
    spelled.put(column, type.toString());
    return spelled;
  }

  /** The stated missing values with some more. */
  List<String> missingWith(Collection<String> more) {
    return Stream.concat(missing.stream(), more.stream()).distinct().toList();
  }

  private boolean allows(Reading reading) {
    Convention convention = reading.convention();
    if (reading.isOfTime()) {
      return dateOrder
          .map(order -> order.name().equals(convention.name()))
          .orElse(convention != Convention.YEAR_FIRST);
    }
    return convention == Convention.NONE
        || decimal.map(mark -> mark.name().equals(convention.name())).orElse(true);
  }
}
