package dev.opflow.prepare.split;

import dev.opflow.api.Fitting;
import dev.opflow.api.ProblemException;
import dev.opflow.api.Workers;
import dev.opflow.api.table.ColumnName;
import dev.opflow.api.table.Table;
import dev.opflow.prepare.fitting.Quantiles;
import java.util.List;

/** Trains on the past and tests on the future. Rows of the same moment stay together. */
final class TimeOrder {
  private final ColumnName column;
  private final List<double[]> times;
  private final Workers workers;

  /** Where a part starts: at this time, with this many rows before it. */
  private record Cut(double time, int rowsBefore) {}

  private TimeOrder(Table table, ColumnName column, Workers workers) {
    this.column = column;
    this.workers = workers;
    this.times = workers.map(table.batches(), batch -> batch.numbers(column));
  }

  static Parts cut(Table table, ColumnName column, Sizes sizes, Fitting fitting) {
    TimeOrder order = new TimeOrder(table, column, fitting.workers());
    int rowCount = Math.toIntExact(table.rowCount());
    Quantiles ranked = Quantiles.among(order.times, fitting.workers());
    if (ranked.count() < rowCount) {
      throw new ProblemException(
          "time",
          "In %d of %d rows, \"%s\" is empty or infinite, so they have no place in time. Drop those rows before the split."
              .formatted(rowCount - ranked.count(), rowCount, column));
    }
    Cut test = order.before(new Cut(Double.POSITIVE_INFINITY, rowCount), sizes.test(), ranked);
    Cut validation = order.before(test, sizes.validation(), ranked);
    Parts parts = new Parts(order.codes(validation.time(), test.time(), rowCount));
    sizes.explainMisses(
        parts, "rows with the same \"%s\" stay together".formatted(column), fitting);
    return parts;
  }

  /** Where a part of about that size starts: at the nearest change of time before its end. */
  private Cut before(Cut end, int size, Quantiles ranked) {
    if (size == 0) {
      return end;
    }
    int ideal = Math.max(0, end.rowsBefore() - size);
    double time = ranked.atRanks(ideal)[0];
    Cut early = cutAt(time);
    Cut late = cutAt(Math.nextUp(time));
    boolean canBeEarly = early.rowsBefore() > 0;
    boolean canBeLate = late.rowsBefore() < end.rowsBefore();
    if (!canBeEarly && !canBeLate) {
      throw new ProblemException(
          "time",
          "The column \"%s\" has too few different values to give each part a time of its own. Choose a finer column."
              .formatted(column));
    }
    return canBeEarly && (!canBeLate || ideal - early.rowsBefore() <= late.rowsBefore() - ideal)
        ? early
        : late;
  }

  private Cut cutAt(double time) {
    return new Cut(
        time,
        workers.map(times, piece -> countBefore(time, piece)).stream()
            .mapToInt(Long::intValue)
            .sum());
  }

  private static long countBefore(double time, double[] piece) {
    long count = 0;
    for (double other : piece) {
      count += isBefore(other, time);
    }
    return count;
  }

  private int[] codes(double validationStart, double testStart, int rowCount) {
    int[] codes = new int[rowCount];
    int start = 0;
    for (double[] piece : times) {
      for (int row = 0; row < piece.length; row++) {
        codes[start + row] =
            Parts.TEST
                - (int) (isBefore(piece[row], testStart) + isBefore(piece[row], validationStart));
      }
      start += piece.length;
    }
    return codes;
  }

  /** 1 or 0, from the sign of the difference: a branch would be mispredicted on unsorted times. */
  private static long isBefore(double moment, double limit) {
    return Double.doubleToRawLongBits(moment - limit + 0.0) >>> (Long.SIZE - 1);
  }
}
