package dev.opflow.data.files.cells;

import java.util.Arrays;
import java.util.BitSet;

/** Notes where each cell of some rows lies in an array of bytes, and so makes {@link Cells}. */
public final class CellIndex {
  private final BitSet exact = new BitSet();
  private final BitSet afterGap = new BitSet();
  private int[] bounds;
  private int[] firstCells = new int[256];
  private long[] lines = new long[256];
  private int cellCount = Cells.ABSENT + 1;
  private int rowCount;

  /** An index with room for that many cells, which grows if there are more. */
  public CellIndex(int expectedCells) {
    bounds = new int[2 * (expectedCells + 2)];
    firstCells[0] = cellCount;
  }

  /** The number of finished rows. */
  public int rowCount() {
    return rowCount;
  }

  /** The number of cells so far. */
  public int size() {
    return cellCount - firstCells[0];
  }

  /** The number of cells in the unfinished row. */
  public int width() {
    return cellCount - firstCells[rowCount];
  }

  /** Adds a cell to the unfinished row. */
  public void add(int start, int end) {
    if (2 * cellCount + 2 > bounds.length) {
      bounds = Arrays.copyOf(bounds, 2 * bounds.length);
    }
    bounds[2 * cellCount] = start;
    bounds[2 * cellCount + 1] = end;
    cellCount++;
  }

  /** Sets a cell of the unfinished row. Any that are missing to its left become blank. */
  public void set(int column, int start, int end, boolean isExact) {
    while (width() <= column) {
      add(0, 0);
    }
    int cell = firstCells[rowCount] + column;
    bounds[2 * cell] = start;
    bounds[2 * cell + 1] = end;
    exact.set(cell, isExact);
  }

  /** Where a cell of the unfinished row starts. */
  public int start(int column) {
    return bounds[2 * (firstCells[rowCount] + column)];
  }

  /** Where a cell of the unfinished row ends. */
  public int end(int column) {
    return bounds[2 * (firstCells[rowCount] + column) + 1];
  }

  /** Whether the unfinished row holds nothing but spaces. */
  public boolean isBlank(byte[] bytes) {
    for (int column = 0; column < width(); column++) {
      if (Tidying.start(bytes, start(column), end(column)) < end(column)) {
        return false;
      }
    }
    return true;
  }

  /** Forgets the unfinished row. */
  public void dropRow() {
    exact.clear(firstCells[rowCount], cellCount);
    cellCount = firstCells[rowCount];
  }

  /** Finishes a row that starts on that line. */
  public void endRow(long line, boolean isAfterGap) {
    if (rowCount + 1 == firstCells.length) {
      firstCells = Arrays.copyOf(firstCells, 2 * firstCells.length);
      lines = Arrays.copyOf(lines, 2 * lines.length);
    }
    if (isAfterGap) {
      afterGap.set(rowCount);
    }
    lines[rowCount++] = line;
    firstCells[rowCount] = cellCount;
  }

  /** The finished rows. */
  public Cells toCells(byte[] bytes) {
    return new Cells(
        bytes,
        bounds,
        exact,
        Arrays.copyOf(firstCells, rowCount + 1),
        Arrays.copyOf(lines, rowCount),
        afterGap);
  }
}
