package dev.opflow.api.model;

import dev.opflow.api.table.Batch;
import dev.opflow.api.table.Column;
import dev.opflow.api.table.Table;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntPredicate;

/**
 * The real rows that each added row was invented from. A learner that holds a row back must not
 * learn from its children, which lie close to it and would give its label away.
 */
public final class Parents {
  private static final int UNKNOWN = -1;

  /** For each parent column and each added row, an index among the real rows. */
  private final List<int[]> byColumn;

  private Parents(List<int[]> byColumn) {
    this.byColumn = byColumn;
  }

  /** Reads them from the parent columns, which both tables still have. */
  static Parents of(Table real, Table added) {
    List<Column> columns = real.schema().parentColumns();
    if (columns.isEmpty()) {
      return new Parents(List.of());
    }
    double[] numbers = real.whole().numbers(columns.getFirst().reference());
    Map<Double, Integer> indexes = HashMap.newHashMap(numbers.length);
    for (int row = 0; row < numbers.length; row++) {
      if (!Double.isNaN(numbers[row])) {
        indexes.put(numbers[row], row);
      }
    }
    Batch children = added.whole();
    return new Parents(
        columns.stream()
            .map(
                column ->
                    Arrays.stream(children.numbers(column.reference()))
                        .mapToInt(number -> indexes.getOrDefault(number, UNKNOWN))
                        .toArray())
            .toList());
  }

  /**
   * Whether a parent of an added row passes a test.
   *
   * @param addedRow an index among {@link Training#addedRows}
   * @param test takes an index among {@link Training#rows}
   */
  public boolean anyOf(int addedRow, IntPredicate test) {
    return byColumn.stream()
        .anyMatch(parents -> parents[addedRow] != UNKNOWN && test.test(parents[addedRow]));
  }
}
