package dev.opflow.data.files.cells;

import java.util.List;
import java.util.Set;

/**
 * Rows of a table whose cells are still text.
 *
 * @param names the name of each column, by position. A later block may have more.
 * @param unnamed the names that were made up, since the file gives none
 */
public record Block(Provenance provenance, List<String> names, Set<String> unnamed, Cells cells) {
  /**
   * With fewer rows, the work for each column of a wide block would outweigh that for its cells.
   */
  public static final int MIN_ROWS = 512;

  /** Where a row is, such as {@code line 7}. */
  public String place(int row) {
    return provenance.place(cells.line(row));
  }
}
