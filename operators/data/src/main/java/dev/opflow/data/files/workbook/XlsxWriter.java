package dev.opflow.data.files.workbook;

import static java.util.Objects.requireNonNull;

import dev.opflow.api.ProblemException;
import dev.opflow.api.Workers;
import dev.opflow.api.table.Batch;
import dev.opflow.api.table.Column;
import dev.opflow.api.table.ColumnType;
import dev.opflow.api.table.Longs;
import dev.opflow.api.table.Numbers;
import dev.opflow.api.table.Schema;
import dev.opflow.api.table.Values;
import dev.opflow.api.view.Wording;
import dev.opflow.data.files.cells.Inferences;
import dev.opflow.data.files.cells.Limits;
import dev.opflow.data.files.cells.TableWriter;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import java.util.stream.IntStream;
import org.dhatim.fastexcel.Workbook;
import org.dhatim.fastexcel.Worksheet;
import org.jspecify.annotations.Nullable;

/** Writes an .xlsx file. A value that Excel could not hold exactly is written as text. */
public final class XlsxWriter implements TableWriter {
  /** The rows that fit below a header. */
  public static final int MAX_ROWS = 1_048_575;

  /** The program that a workbook names as its maker. */
  static final String APPLICATION = "Opflow";

  private static final double USUAL_ROW_HEIGHT = 15;
  private static final int MAX_LETTERS = 32_767;
  private static final long EXACT_INTEGERS = 1_000_000_000_000_000L;
  private static final int CELLS_AT_ONCE = 50_000;
  private static final int QUICK_COMPRESSION = 1;
  private static final long MICROS_PER_MILLI = 1_000;
  private static final long DAY_ZERO = Appearance.DAY_ZERO.toEpochDay();

  private final OutputStream file;
  private final Workbook book;
  private final Worksheet sheet;
  private final List<Column> columns;
  private final Workers workers;
  private int nextRow = 1;

  /** A workbook of one sheet. It closes the stream. */
  public XlsxWriter(OutputStream file, Schema schema, String sheetName, Workers workers) {
    this.file = file;
    this.book = new Workbook(file, APPLICATION, null);
    this.sheet = book.newWorksheet(sheetName);
    this.columns = schema.columns();
    this.workers = workers;
    book.setCompressionLevel(QUICK_COMPRESSION);
    sheet.freezePane(0, 1);
    for (int column = 0; column < columns.size(); column++) {
      String name = columns.get(column).name();
      putText(0, column, name);
      sheet.style(0, column).bold().set();
      int leastWidth = columns.get(column).type() == ColumnType.TIMESTAMP ? 20 : 12;
      sheet.width(column, Math.clamp(name.length() + 2L, leastWidth, 40));
    }
  }

  /** Refuses a table that no sheet can hold. */
  public static void checkSize(long rows, int columns) {
    if (rows > MAX_ROWS || columns > Limits.COLUMNS) {
      throw new ProblemException(
          "path",
          "An Excel sheet holds at most %s and %s, and the table has more. Write it as .csv or .parquet."
              .formatted(Wording.count(MAX_ROWS, "row"), Wording.count(Limits.COLUMNS, "column")));
    }
  }

  @Override
  public void write(List<Batch> batches) throws IOException {
    checkSize(nextRow - 1 + batches.stream().mapToLong(Batch::rowCount).sum(), columns.size());
    for (Batch rows : TableWriter.slices(batches, CELLS_AT_ONCE)) {
      workers.checkCancelled();
      for (int column = 0; column < columns.size(); column++) {
        put(column, rows.values(columns.get(column).name()));
      }
      storeEmptyRows(rows);
      nextRow += rows.rowCount();
      sheet.flush();
    }
  }

  @Override
  public void finish() throws IOException {
    book.finish();
  }

  @Override
  public void close() throws IOException {
    file.close();
  }

  /** A row without cells is stored only if something is said about it. */
  private void storeEmptyRows(Batch rows) {
    List<Values> cells = columns.stream().map(column -> rows.values(column.name())).toList();
    IntStream.range(0, rows.rowCount())
        .filter(row -> cells.stream().allMatch(values -> values.isMissing(row)))
        .map(row -> nextRow + row)
        .forEach(
            row -> {
              sheet.value(row, 0, (String) null);
              sheet.rowHeight(row, USUAL_ROW_HEIGHT);
            });
  }

  private void put(int column, Values values) {
    for (int index = 0; index < values.size(); index++) {
      if (values.isMissing(index)) {
        continue;
      }
      int row = nextRow + index;
      Number number = asNumber(values, index);
      if (number != null) {
        sheet.value(row, column, number);
      } else if (values instanceof Longs(ColumnType type, long[] longs)
          && type == ColumnType.BOOLEAN) {
        sheet.value(row, column, longs[index] != 0);
      } else {
        putText(row, column, requireNonNull(values.text(index)));
      }
    }
    if (values.type() == ColumnType.DATE || values.type() == ColumnType.TIMESTAMP) {
      String format = values.type() == ColumnType.DATE ? "yyyy-mm-dd" : "yyyy-mm-dd hh:mm:ss";
      sheet
          .range(nextRow, column, nextRow + values.size() - 1, column)
          .style()
          .format(format)
          .set();
    }
  }

  /** The number that stands for a cell exactly, if there is one. */
  private static @Nullable Number asNumber(Values values, int row) {
    if (values instanceof Numbers(double[] numbers)) {
      return Double.isFinite(numbers[row]) ? numbers[row] : null;
    }
    if (!(values instanceof Longs(ColumnType type, long[] longs))) {
      return null;
    }
    long value = longs[row];
    return switch (type) {
      case INTEGER -> Math.abs(value) < EXACT_INTEGERS ? value : null;
      case DATE -> value - DAY_ZERO >= Appearance.FIRST_OF_MARCH_1900 ? value - DAY_ZERO : null;
      case TIMESTAMP -> asDays(value);
      default -> null;
    };
  }

  private static @Nullable Double asDays(long micros) {
    long millis = Math.floorDiv(micros, MICROS_PER_MILLI) - DAY_ZERO * Appearance.MILLIS_PER_DAY;
    double days = (double) millis / Appearance.MILLIS_PER_DAY;
    return micros % MICROS_PER_MILLI == 0 && days >= Appearance.FIRST_OF_MARCH_1900 ? days : null;
  }

  /** A text cell is never run as a formula, whatever it starts with. */
  private void putText(int row, int column, String text) {
    if (text.length() > MAX_LETTERS) {
      throw new ProblemException(
          "path",
          "Row %d of the column %s has more than the %s that an Excel cell holds. Write the table as .csv or .parquet."
              .formatted(
                  row,
                  Inferences.quote(columns.get(column).name()),
                  Wording.count(MAX_LETTERS, "character")));
    }
    sheet.value(row, column, XmlEscapes.escape(text));
  }
}
