package dev.opflow.data.files.workbook;

import static java.util.Objects.requireNonNullElse;

import dev.opflow.data.files.cells.Visit;
import java.io.IOException;
import java.math.BigDecimal;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import org.dhatim.fastexcel.reader.Cell;
import org.dhatim.fastexcel.reader.CellType;
import org.dhatim.fastexcel.reader.ReadableWorkbook;
import org.dhatim.fastexcel.reader.ReadingOptions;
import org.dhatim.fastexcel.reader.Row;
import org.dhatim.fastexcel.reader.SheetVisibility;

/** An .xlsx file, read row by row. */
final class XlsxBook implements Book {
  private static final ReadingOptions WITH_FORMATS = new ReadingOptions(true, true);

  private final Visit visit;

  /** Whether {@link XlsxWriter} wrote the file, and no other program has saved it since. */
  private final boolean isOurs;

  private ReadableWorkbook book;
  private int tab;
  private long rowsRead;
  private Iterator<Row> rows = Collections.emptyIterator();

  XlsxBook(Visit visit) throws IOException {
    this.visit = visit;
    this.isOurs =
        Archive.startOf("docProps/app.xml", visit)
            .contains("<Application>" + XlsxWriter.APPLICATION + "<");
    this.book =
        StrictXml.isUsedIn(visit)
            ? new ReadableWorkbook(StrictXml.relaxed(visit), WITH_FORMATS)
            : new ReadableWorkbook(visit.file().toFile(), WITH_FORMATS);
  }

  @Override
  public List<Tab> tabs() {
    return book.getSheets()
        .map(sheet -> new Tab(sheet.getName(), sheet.getVisibility() == SheetVisibility.VISIBLE))
        .toList();
  }

  @Override
  public boolean startsIn1904() {
    return book.isDate1904();
  }

  @Override
  public boolean storesEmptyRows() {
    return isOurs;
  }

  @Override
  public void select(int chosen) throws IOException {
    tab = chosen;
    rowsRead = 0;
    resume();
  }

  @Override
  public boolean readRow(SheetCells into) throws IOException {
    if (!hasRow()) {
      return false;
    }
    Row row = rows.next();
    rowsRead++;
    into.startRow(row.getRowNum());
    for (Cell cell : row) {
      if (cell != null) {
        read(cell, into);
      }
    }
    return true;
  }

  @Override
  public void close() throws IOException {
    book.close();
  }

  private boolean hasRow() throws IOException {
    try {
      return rows.hasNext();
    } catch (IllegalStateException failure) {
      if (!StrictXml.caused(failure)) {
        throw failure;
      }
      book.close();
      book = new ReadableWorkbook(StrictXml.relaxed(visit), WITH_FORMATS);
      resume();
      return rows.hasNext();
    }
  }

  @SuppressWarnings("StreamResourceLeak") // It is closed with the workbook.
  private void resume() throws IOException {
    rows = book.getSheet(tab).orElseThrow().openStream().skip(rowsRead).iterator();
  }

  private static void read(Cell cell, SheetCells into) {
    int column = cell.getColumnIndex();
    switch (cell.getValue()) {
      case BigDecimal _ ->
          into.number(
              column,
              cell.getRawValue(),
              requireNonNullElse(cell.getDataFormatId(), 0),
              requireNonNullElse(cell.getDataFormatString(), ""));
      case Boolean truth -> into.text(column, truth.toString());
      case null -> {
        if (cell.getType() == CellType.FORMULA) {
          into.formulaWithoutResult(column);
        } else if (cell.getRawValue() != null) {
          into.text(column, cell.getRawValue());
        }
      }
      case Object text -> into.text(column, XmlEscapes.unescape(text.toString()));
    }
  }
}
