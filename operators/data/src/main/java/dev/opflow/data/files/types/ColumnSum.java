package dev.opflow.data.files.types;

import dev.opflow.data.files.cells.Cells;
import dev.opflow.data.files.cells.Tidying;
import java.math.BigDecimal;
import java.util.List;
import java.util.function.DoubleUnaryOperator;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;

/** Adds up a column whose type is not yet known, to see whether a cell states its sum or mean. */
public final class ColumnSum {
  private static final double LARGEST_ROUNDING = 0.01;
  private static final double FLOATING_ERROR = 1e-9;

  private final int column;
  private final List<Tally> tallies =
      Stream.of(Reading.NUMBER_POINT, Reading.NUMBER_COMMA).map(Tally::new).toList();

  /** A sum of no cells so far. */
  public ColumnSum(int column) {
    this.column = column;
  }

  /** Adds the column's cells in these rows. */
  public void add(Cells cells) {
    tallies.forEach(tally -> tally.add(cells, column));
  }

  /** How many cells, zeros aside, have the stated sum. None do if it is not their sum. */
  public long cellsWithSum(String stated) {
    return most(
        tally ->
            // Cells are often saved rounded, and such errors grow with the root of their number.
            tally.cellsBehind(
                stated, tally.sum, unit -> unit * (Math.sqrt((double) tally.count) - 0.5)));
  }

  /** How many cells, zeros aside, have the stated mean. None do if it is not their mean. */
  public long cellsWithMean(String stated) {
    return most(tally -> tally.cellsBehind(stated, tally.sum / tally.count, unit -> unit / 2));
  }

  private long most(ToLongFunction<Tally> cells) {
    return tallies.stream().mapToLong(cells).max().orElseThrow();
  }

  /** The sum by one decimal mark. It is NaN once a cell with digits has refuted that mark. */
  private static final class Tally {
    private final CellScanner scanner;
    private double sum;
    private long count;
    private long nonZeros;

    Tally(Reading reading) {
      this.scanner = reading.scanner(Leeway.STATED);
    }

    void add(Cells cells, int column) {
      byte[] bytes = cells.bytes();
      for (int row = 0; row < cells.rowCount() && !Double.isNaN(sum); row++) {
        int cell = cells.cell(row, column);
        int start = Tidying.start(bytes, cells.start(cell), cells.end(cell));
        int end = Tidying.end(bytes, start, cells.end(cell));
        if (start < end && scanner.scan(bytes, start, end, cells.isExact(cell))) {
          sum += scanner.number;
          count++;
          nonZeros += scanner.number == 0 ? 0 : 1;
        } else if (CellKind.of(cells.text(row, column)) == CellKind.NUMBER) {
          sum = Double.NaN;
        }
      }
    }

    /** The rounding turns the worth of the text's last digit into the error that is allowed. */
    long cellsBehind(String stated, double computed, DoubleUnaryOperator rounding) {
      if (!scanner.scan(stated) || !Double.isFinite(scanner.number)) {
        return 0;
      }
      int decimals = Math.max(0, BigDecimal.valueOf(scanner.number).stripTrailingZeros().scale());
      double size = Math.abs(scanner.number);
      double allowed =
          Math.min(rounding.applyAsDouble(Math.pow(10, -decimals)), LARGEST_ROUNDING * size);
      return Math.abs(scanner.number - computed) <= allowed + FLOATING_ERROR * size ? nonZeros : 0;
    }
  }
}
