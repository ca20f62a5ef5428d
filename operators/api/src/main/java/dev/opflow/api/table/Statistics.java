package dev.opflow.api.table;

import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.Map;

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

  static Map<String, Long> counts(Table table, ColumnName column) {
    return table.fold(batch -> counts(batch.values(column)), Statistics::add);
  }

  /** Adds later counts to the earlier ones, and returns those. */
  static Map<String, Long> add(Map<String, Long> counts, Map<String, Long> later) {
    later.forEach((text, count) -> counts.merge(text, count, Long::sum));
    return counts;
  }

  static Map<String, Long> counts(Values cells) {
    Texts texts = Texts.from(cells).renumbered();
    String[] dictionary = texts.dictionary();
    long[] byCode = new long[dictionary.length + 1]; // Gaps come first, and cost no branch.
    for (int code : texts.codes()) {
      byCode[code + 1]++;
    }
    Map<String, Long> counts = LinkedHashMap.newLinkedHashMap(dictionary.length);
    for (int code = 0; code < dictionary.length; code++) {
      counts.put(dictionary[code], byCode[code + 1]);
    }
    return counts;
  }
}
