package dev.opflow.data.files.workbook;

import static java.util.Objects.requireNonNullElse;

import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Path;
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
  private final ReadableWorkbook book;
  private Iterator<Row> rows = Collections.emptyIterator();

  XlsxBook(Path file) throws IOException {
    book = new ReadableWorkbook(file.toFile(), new ReadingOptions(true, true));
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
  @SuppressWarnings("StreamResourceLeak") // It is closed with the workbook.
  public void select(int tab) throws IOException {
    rows = book.getSheet(tab).orElseThrow().openStream().iterator();
  }

  @Override
  public boolean readRow(SheetCells into) {
    if (!rows.hasNext()) {
      return false;
    }
    Row row = rows.next();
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
