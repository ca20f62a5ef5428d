package dev.opflow.api.conditions;

import dev.opflow.api.table.ColumnName;
import dev.opflow.api.table.ColumnType;
import dev.opflow.api.table.Values;
import java.util.List;

/**
 * What a condition's value stands for among the {@link Values#numbers} of a column that does not
 * hold text, with both ends included. They differ only for a day among timestamps.
 */
public record Bounds(double low, double high) {
  /** The bounds of each value that the condition's test needs. */
  public static List<Bounds> of(Condition condition, ColumnType type) {
    return condition.operands().stream().map(text -> of(text, condition.column(), type)).toList();
  }

  private static Bounds of(String text, ColumnName column, ColumnType type) {
    if (type.isNumeric()) {
      double number = Values.parse(ColumnType.NUMBER, List.of(text.strip())).numbers()[0];
      return new Bounds(number, number);
    }
    Interval interval = Interval.of(text, column, type);
    return new Bounds((double) interval.low(), (double) interval.high());
  }
}
