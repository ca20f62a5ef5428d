package dev.opflow.data.files.workbook;

import static java.util.Objects.requireNonNullElse;

import dev.opflow.api.table.Spelling;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Collections;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.poi.hssf.usermodel.HSSFWorkbook;
import org.apache.poi.poifs.filesystem.POIFSFileSystem;
import org.apache.poi.ss.usermodel.Cell;
import org.apache.poi.ss.usermodel.CellStyle;
import org.apache.poi.ss.usermodel.CellType;
import org.apache.poi.ss.usermodel.FormulaError;
import org.apache.poi.ss.usermodel.Row;
import org.apache.poi.ss.usermodel.SheetVisibility;

/** An .xls file of Excel 97 to 2003. Its sheets have at most 65,536 rows, and are read whole. */
final class XlsBook implements Book {

  private final HSSFWorkbook book;
  private final Map<Short, String> formats = new HashMap<>();
  private Iterator<Row> rows = Collections.emptyIterator();

  XlsBook(Path file) throws IOException {
    try (POIFSFileSystem parts = new POIFSFileSystem(file.toFile(), true)) {
      book = new HSSFWorkbook(parts);
    }
  }

  @Override
  public List<Tab> tabs() {
    return IntStream.range(0, book.getNumberOfSheets())
        .mapToObj(
            tab ->
                new Tab(
                    book.getSheetName(tab),
                    book.getSheetVisibility(tab) == SheetVisibility.VISIBLE))
        .toList();
  }

  @Override
  public boolean startsIn1904() {
    return book.getInternalWorkbook().isUsing1904DateWindowing();
  }

  @Override
  public void select(int tab) {
    rows = book.getSheetAt(tab).rowIterator();
  }

  @Override
  public boolean readRow(SheetCells into) {
    if (!rows.hasNext()) {
      return false;
    }
    Row row = rows.next();
    into.startRow(row.getRowNum() + 1L);
    row.forEach(cell -> read(cell, into));
    return true;
  }

  @Override
  public void close() throws IOException {
    book.close();
  }

  private void read(Cell cell, SheetCells into) {
    int column = cell.getColumnIndex();
    CellType type = cell.getCellType();
    switch (type == CellType.FORMULA ? cell.getCachedFormulaResultType() : type) {
      case NUMERIC -> {
        CellStyle style = cell.getCellStyle();
        String format =
            formats.computeIfAbsent(
                style.getDataFormat(), _ -> requireNonNullElse(style.getDataFormatString(), ""));
        into.number(column, Spelling.of(cell.getNumericCellValue()), style.getDataFormat(), format);
      }
      case STRING -> into.text(column, cell.getStringCellValue());
      case BOOLEAN -> into.text(column, String.valueOf(cell.getBooleanCellValue()));
      case ERROR -> into.text(column, FormulaError.forInt(cell.getErrorCellValue()).getString());
      default -> {}
    }
  }
}
