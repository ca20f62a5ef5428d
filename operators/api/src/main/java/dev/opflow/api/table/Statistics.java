package dev.opflow.api.table;

import java.util.Arrays;

/** Summaries of one column that many operators need. */
public final class Statistics {
  private Statistics() {}

  /** The quantile of sorted numbers, interpolated between neighbours as NumPy does by default. */
  public static double quantile(double[] sorted, double fraction) {
    if (sorted.length == 0) {
      return Double.NaN;
    }
    double position = fraction * (sorted.length - 1);
    double below = sorted[(int) Math.floor(position)];
    double above = sorted[(int) Math.ceil(position)];
    return below == above ? below : below + (position - Math.floor(position)) * (above - below);
  }

  /** All cells of a column. */
  static Values cells(Table table, ColumnName column) {
    return Values.concat(table.perBatch(batch -> batch.values(column)));
  }

  static double[] sorted(Table table, ColumnName column) {
    Values all = cells(table, column);
    double[] numbers = all.numbers().clone();
    Arrays.sort(numbers); // NaN sorts last.
    return Arrays.copyOf(numbers, numbers.length - all.missingCount());
  }
}
