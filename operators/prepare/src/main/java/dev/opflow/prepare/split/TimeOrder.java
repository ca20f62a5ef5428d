package dev.opflow.prepare.split;

import dev.opflow.api.Feedback;
import dev.opflow.api.ProblemException;
import dev.opflow.api.table.Batch;
import dev.opflow.api.table.ColumnName;
import java.util.Arrays;

/** Trains on the past and tests on the future. Rows of the same moment stay together. */
final class TimeOrder {
  private TimeOrder() {}

  static Parts cut(Batch rows, ColumnName column, Sizes sizes, Feedback feedback) {
    int gaps = rows.values(column).missingCount();
    if (gaps > 0) {
      throw new ProblemException(
          "time",
          "In %d of %d rows, \"%s\" is empty, so they have no place in time. Drop those rows before the split."
              .formatted(gaps, rows.rowCount(), column));
    }
    double[] times = rows.numbers(column);
    double[] sorted = times.clone();
    Arrays.sort(sorted);
    int testStart = start(sorted, sorted.length, sizes.test(), column);
    int validationStart = start(sorted, testStart, sizes.validation(), column);
    int[] codes = new int[times.length];
    for (int row = 0; row < codes.length; row++) {
      if (testStart < sorted.length && times[row] >= sorted[testStart]) {
        codes[row] = Parts.TEST;
      } else if (validationStart < testStart && times[row] >= sorted[validationStart]) {
        codes[row] = Parts.VALIDATION;
      }
    }
    Parts parts = new Parts(codes);
    sizes.explainMisses(
        parts, "rows with the same \"%s\" stay together".formatted(column), feedback);
    return parts;
  }

  /** Where a part of about that size starts: at the nearest change of time before its end. */
  private static int start(double[] sorted, int end, int size, ColumnName column) {
    if (size == 0) {
      return end;
    }
    int ideal = Math.max(0, end - size);
    int before = ideal;
    while (before > 0 && sorted[before - 1] == sorted[ideal]) {
      before--;
    }
    int after = ideal;
    while (after < end && sorted[after] == sorted[ideal]) {
      after++;
    }
    if (before == 0 && after == end) {
      throw new ProblemException(
          "time",
          "The column \"%s\" has too few different values to give each part a time of its own. Choose a finer column."
              .formatted(column));
    }
    return before > 0 && (after == end || ideal - before <= after - ideal) ? before : after;
  }
}
