package dev.opflow.data.files.workbook;

import java.io.Closeable;
import java.io.IOException;
import java.util.List;

/** An open workbook, in either of Excel's formats. */
interface Book extends Closeable {
  /** A sheet's name, and whether the user sees it. */
  record Tab(String name, boolean isVisible) {}

  /** The sheets, in order. */
  List<Tab> tabs();

  /** Whether day numbers start in 1904, as on old Macs, and not in 1900. */
  boolean startsIn1904();

  /** Whether a row that is stored without cells is a row of missing values. */
  default boolean storesEmptyRows() {
    return false;
  }

  /** Turns to the top of a sheet. */
  void select(int tab) throws IOException;

  /** Hands over the next row that the sheet stores, and says whether there was one. */
  boolean readRow(SheetCells into) throws IOException;
}
