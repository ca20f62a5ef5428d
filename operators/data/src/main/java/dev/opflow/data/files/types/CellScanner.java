package dev.opflow.data.files.types;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.opflow.data.files.cells.Cells;

/** Reads cells of one type, one after another. It serves one thread. */
abstract class CellScanner {
  /** The last cell's value, unless its type is number. */
  long whole;

  /** The last cell's value, if its type is number. */
  double number;

  /** Whether some cell so far took a liberty that the user should hear of. */
  boolean tookLiberty;

  /**
   * Reads a cell that has no spaces around it, and says whether it is of the type.
   *
   * @param isExact whether the file stores the cell as a number
   */
  abstract boolean scan(byte[] bytes, int start, int end, boolean isExact);

  /**
   * Reads a column's cells from a row on, as long as they are of the plainest kind, and says at
   * which row it stopped. They go into the array that holds the type.
   */
  int scanRun(Cells cells, int column, int firstRow, double[] numbers, long[] longs) {
    return firstRow;
  }

  final boolean scan(String text) {
    byte[] bytes = text.getBytes(UTF_8);
    return bytes.length > 0 && scan(bytes, 0, bytes.length, false);
  }
}
