package dev.opflow.data.files.cells;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.opflow.api.table.TidyText;
import java.util.Arrays;
import java.util.BitSet;

/**
 * Some rows of a file, as ranges of one array of UTF-8 bytes. Rows may differ in length. No object
 * is made for a cell, since most cells turn out to be numbers.
 */
public final class Cells {
  /** The index of a cell beyond the end of its row. Like any blank cell, it is an empty range. */
  static final int ABSENT = 0;

  private final byte[] bytes;
  private final int[] bounds;
  private final BitSet exact;
  private final int[] firstCells;
  private final long[] lines;
  private final BitSet afterGap;

  Cells(byte[] bytes, int[] bounds, BitSet exact, int[] firstCells, long[] lines, BitSet afterGap) {
    this.bytes = bytes;
    this.bounds = bounds;
    this.exact = exact;
    this.firstCells = firstCells;
    this.lines = lines;
    this.afterGap = afterGap;
  }

  /** The number of rows. */
  public int rowCount() {
    return lines.length;
  }

  /** The number of cells in all rows. */
  public int size() {
    return firstCells[rowCount()] - firstCells[0];
  }

  /** The number of cells in a row, blank ones included. */
  public int width(int row) {
    return firstCells[row + 1] - firstCells[row];
  }

  /** The line of the file on which a row starts, counted from 1. */
  public long line(int row) {
    return lines[row];
  }

  /** Whether an empty row stood just above this one. */
  public boolean isAfterGap(int row) {
    return afterGap.get(row);
  }

  /** The index of a cell, for {@link #start}, {@link #end} and {@link #isExact}. */
  public int cell(int row, int column) {
    int cell = firstCells[row] + column;
    return cell < firstCells[row + 1] ? cell : ABSENT;
  }

  /** The bytes that the cells are ranges of. */
  public byte[] bytes() {
    return bytes;
  }

  /** Where a cell's bytes start. */
  public int start(int cell) {
    return bounds[2 * cell];
  }

  /** Where a cell's bytes end. */
  public int end(int cell) {
    return bounds[2 * cell + 1];
  }

  /** Whether the file stores the cell as a number, so that its point can only be a decimal one. */
  public boolean isExact(int cell) {
    return exact.get(cell);
  }

  /** Whether any cell {@link #isExact}. */
  public boolean hasExact() {
    return !exact.isEmpty();
  }

  /** A cell without the spaces around it. */
  public String text(int row, int column) {
    int cell = cell(row, column);
    return TidyText.of(new String(bytes, start(cell), end(cell) - start(cell), UTF_8));
  }

  /** The rows that start between these lines, both included. */
  public Cells between(long firstLine, long lastLine) {
    int from = rowsAbove(firstLine);
    int to = Math.max(from, lastLine == Long.MAX_VALUE ? rowCount() : rowsAbove(lastLine + 1));
    return new Cells(
        bytes,
        bounds,
        exact,
        Arrays.copyOfRange(firstCells, from, to + 1),
        Arrays.copyOfRange(lines, from, to),
        afterGap.get(from, to));
  }

  private int rowsAbove(long line) {
    int rows = 0;
    while (rows < lines.length && lines[rows] < line) {
      rows++;
    }
    return rows;
  }
}
