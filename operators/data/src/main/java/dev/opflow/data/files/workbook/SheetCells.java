package dev.opflow.data.files.workbook;

import dev.opflow.data.files.cells.Cells;
import dev.opflow.data.files.cells.CellsBuilder;
import dev.opflow.data.files.cells.Limits;
import dev.opflow.data.files.cells.Provenance;
import dev.opflow.data.files.cells.Visit;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Gathers the cells that a {@link Book} hands over into blocks, without empty rows. */
final class SheetCells {
  private final CellRange range;
  private final boolean startsIn1904;
  private final Provenance provenance;
  private final Visit visit;
  private final Map<Integer, Appearance> appearances = new HashMap<>();
  private CellsBuilder cells = new CellsBuilder();
  private long row;
  private long previousRow;
  private boolean sawFormulaWithoutResult;

  SheetCells(CellRange range, boolean startsIn1904, Provenance provenance, Visit visit) {
    this.range = range;
    this.startsIn1904 = startsIn1904;
    this.provenance = provenance;
    this.visit = visit;
  }

  /** The next block of the selected sheet, or null at its end. */
  @Nullable Cells next(Book book) throws IOException {
    cells = new CellsBuilder();
    while (!cells.isFull(visit) && book.readRow(this)) {
      if (cells.isBlank() && !book.storesEmptyRows()) {
        cells.dropRow();
      } else {
        cells.endRow(row, row > previousRow + 1);
        previousRow = row;
      }
    }
    return cells.rowCount() == 0 ? null : cells.build();
  }

  /** Starts the row of that number, counted from 1. */
  void startRow(long number) {
    row = number;
  }

  void text(int column, String text) {
    if (isWanted(column) && !text.isEmpty()) {
      cells.text(column - range.firstColumn(), text);
    }
  }

  void number(int column, String digits, int formatId, String format) {
    if (isWanted(column)) {
      Appearance appearance =
          appearances.computeIfAbsent(formatId, id -> Appearance.of(id, format));
      String text = appearance.spell(digits, format, startsIn1904);
      if (text == null) {
        cells.number(column - range.firstColumn(), digits);
      } else {
        text(column, text);
      }
    }
  }

  void formulaWithoutResult(int column) {
    if (isWanted(column) && !sawFormulaWithoutResult) {
      sawFormulaWithoutResult = true;
      visit
          .inferences()
          .notice(
              "The formula in column %d of %s has an empty result, so it and any like it are missing. If a program wrote the file, open it in a spreadsheet and save it."
                  .formatted(column + 1, provenance.place(row)));
    }
  }

  private boolean isWanted(int column) {
    if (column >= Limits.COLUMNS) {
      throw Limits.tooManyColumns(provenance.place(row));
    }
    return column >= range.firstColumn() && column <= range.lastColumn();
  }
}
