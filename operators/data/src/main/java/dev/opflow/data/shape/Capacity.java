package dev.opflow.data.shape;

import dev.opflow.api.ProblemException;
import dev.opflow.api.memory.Memory;
import dev.opflow.api.view.Wording;

/** Refuses a table that could not be held, before it is made. */
public final class Capacity {
  /** A table may take half of the heap, at eight bytes a cell. */
  private static final long MAX_CELLS = Memory.NODE_LIMIT / Long.BYTES;

  /** Row numbers are kept in arrays, as are tables of twice as many slots. */
  private static final int MAX_ROWS = 1 << 29;

  private Capacity() {}

  /** The most rows that a table of that many columns may have. */
  public static int maxRows(int columns) {
    return (int) Math.min(MAX_ROWS, MAX_CELLS / Math.max(1, columns));
  }

  /** The number of rows, if they fit. The remedy is a sentence. */
  public static int require(long rows, int columns, String remedy) {
    if (rows > maxRows(columns)) {
      throw new ProblemException(
          "The result would have more than the %s that fit in memory with %s. %s"
              .formatted(
                  Wording.count(maxRows(columns), "row"),
                  Wording.count(columns, "column"),
                  remedy));
    }
    return (int) rows;
  }
}
