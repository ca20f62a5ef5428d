package dev.opflow.data.files;

import static org.assertj.core.api.Assertions.assertThat;

import dev.opflow.api.table.ColumnType;
import dev.opflow.api.table.Table;
import dev.opflow.testkit.Tables;
import dev.opflow.testkit.Trial;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;
import java.util.zip.Deflater;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.apache.poi.hssf.usermodel.HSSFCellStyle;
import org.apache.poi.hssf.usermodel.HSSFRow;
import org.apache.poi.hssf.usermodel.HSSFSheet;
import org.apache.poi.hssf.usermodel.HSSFWorkbook;
import org.dhatim.fastexcel.Workbook;
import org.dhatim.fastexcel.Worksheet;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class WorkbookTest extends ReadingTest {
  private static final List<String> CLEAN = List.of("name,n,x", "Ann,1,0.5", "Bob,2,1.25");

  @Test
  void notesAboveAndBelowAreLeftOutAndSaid() throws IOException {
    Trial trial =
        xlsx(
            book -> {
              Worksheet sheet = book.newWorksheet("People");
              row(sheet, 0, "A title");
              row(sheet, 1, "by", null, "us");
              table(sheet, 2, 0);
              row(sheet, 5, "Some");
              row(sheet, 6, null, "notes down here");
            });
    assertThat(lines(trial)).isEqualTo(CLEAN);
    assertNotices(trial).contains("starts in row 3", "ends in row 5");
  }

  @Test
  void aSheetAndARangeCanBeChosen() throws IOException {
    Trial trial =
        xlsx(
            book -> {
              row(book.newWorksheet("Notes"), 0, "Read me");
              Worksheet sheet = book.newWorksheet("Data");
              table(sheet, 3, 1);
              sheet.value(4, 6, "aside");
            });
    assertNotices(trial).contains("\"Notes\"", "\"Data\"");
    assertThat(lines(trial.settings("{sheet: 'data', range: 'B:D'}"))).isEqualTo(CLEAN);
    assertThat(lines(trial.settings("{sheet: 'Data', range: 'C4:D5'}")))
        .containsExactly("n,x", "1,0.5");
    assertRefused(trial.setting("sheet", "Daten"), "\"Daten\"", "\"Data\"");
    assertRefused(trial.setting("range", "D5:B1"), "D5:B1");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          45111    | d-mmm-yy            | date      | 2023-07-04
          1        | yyyy"年"m"月"d"日"   | date      | 1900-01-01
          45111.75 | yyyy-mm-dd          | timestamp | 2023-07-04T18:00:00
          0.5      | h:mm                | text      | 12:00:00
          1.5      | [h]:mm              | text      | 36:00:00
          501      | 00000               | text      | 00501
          1.234    | [Red]0.0 "days"     | number    | 1.234
          0.25     | 0%                  | number    | 0.25
          """)
  void aFormatSaysWhatANumberMeans(double number, String format, String type, String expected)
      throws IOException {
    Trial trial =
        xlsx(
            book -> {
              Worksheet sheet = book.newWorksheet("Data");
              row(sheet, 0, "v", "w");
              row(
                  sheet,
                  1,
                  number == Math.rint(number) ? (Object) (long) number : (Object) number,
                  "0,5");
              sheet.style(1, 0).format(format).set();
            });
    assertThat(typed(trial)).containsExactly(type, expected);
  }

  @Test
  void aFormulaWithoutAResultIsSaid() throws IOException {
    Trial trial =
        xlsx(
            book -> {
              Worksheet sheet = book.newWorksheet("Data");
              table(sheet, 0, 0);
              sheet.formula(2, 2, "B3*2");
            });
    assertNotices(trial).contains("formula in column 3 of row 3");
  }

  @Test
  void theFirstSheetIsReadHoweverLittleItHolds() throws IOException {
    Trial trial =
        xlsx(
            book -> {
              Worksheet people = book.newWorksheet("People");
              row(people, 0, "Full name");
              row(people, 1, "Ann");
              table(book.newWorksheet("Data"), 0, 0);
            });
    assertThat(lines(trial)).containsExactly("Full name", "Ann");
    assertNotices(trial).contains("\"People\", is read", "\"Data\"");
  }

  @Test
  void aSheetsTotalIsLeftOut() throws IOException {
    Trial trial =
        xlsx(
            book -> {
              Worksheet sheet = book.newWorksheet("Data");
              row(sheet, 0, "shop", "n");
              row(sheet, 1, "a", 0.1);
              row(sheet, 2, "b", 0.2);
              row(sheet, 3, "Total", 0.1 + 0.2);
            });
    assertThat(lines(trial)).containsExactly("shop,n", "a,0.1", "b,0.2");
  }

  @Test
  void rowsOfMissingCellsSurviveOnlyInOurOwnFiles() throws IOException {
    Table table = Tables.of("v, w", ", ", "1, a", ", ", "2, b", ", ");
    Trial.of(new WriteFile()).in(folder).setting("path", "own.xlsx").input(table).run();
    assertThat(typed(reader("own.xlsx"))).containsExactly("integer", null, "1", null, "2", null);
    Trial other =
        xlsx(
            book -> {
              Worksheet sheet = book.newWorksheet("Data");
              table(sheet, 0, 0);
              row(sheet, 3, "");
            });
    assertThat(lines(other)).isEqualTo(CLEAN);
  }

  @ParameterizedTest
  @CsvSource({"purl.oclc.org/ooxml/$1", "$0"})
  void datesMayBeIsoTextAsInStrictOpenXml(String namespace) throws IOException {
    Trial trial =
        xlsx(
            book -> {
              Worksheet sheet = book.newWorksheet("Data");
              row(sheet, 0, "name", "day", "time");
              row(sheet, 1, "Zoë");
              row(sheet, 2, "Bob", 111, 222);
            });
    try (FileSystem parts = FileSystems.newFileSystem(folder.resolve("a.xlsx"))) {
      for (String name :
          List.of("workbook.xml", "_rels/workbook.xml.rels", "worksheets/sheet1.xml")) {
        Path part = parts.getPath("xl", name);
        Files.writeString(
            part,
            Files.readString(part)
                .replaceAll(
                    "schemas.openxmlformats.org/(spreadsheetml|officeDocument)/2006", namespace)
                .replace("t=\"n\"><v>111<", "t=\"d\"><v>2023-07-04<")
                .replace("t=\"n\"><v>222<", "t=\"d\"><v>2023-07-04T18:00:00.000<"));
      }
    }
    assertThat(lines(trial))
        .containsExactly("name,day,time", "Zoë,,", "Bob,2023-07-04,2023-07-04T18:00:00");
    assertThat(trial.run().table().schema().column("day").type()).isEqualTo(ColumnType.DATE);
  }

  @Test
  void theOldFormatIsRead() throws IOException {
    ByteArrayOutputStream content = new ByteArrayOutputStream();
    try (HSSFWorkbook book = new HSSFWorkbook()) {
      HSSFSheet sheet = book.createSheet();
      HSSFRow header = sheet.createRow(0);
      Stream.of("a", "b", "c")
          .forEach(name -> header.createCell(header.getPhysicalNumberOfCells()).setCellValue(name));
      HSSFRow row = sheet.createRow(1);
      HSSFCellStyle day = book.createCellStyle();
      day.setDataFormat((short) 14);
      row.createCell(0).setCellValue(LocalDate.of(2023, 7, 4));
      row.getCell(0).setCellStyle(day);
      row.createCell(1).setCellValue(true);
      row.createCell(2).setCellFormula("1/4");
      book.getCreationHelper().createFormulaEvaluator().evaluateAll();
      book.write(content);
    }
    assertThat(lines(file("a.xls", content.toByteArray())))
        .containsExactly("a,b,c", "2023-07-04,true,0.25");
    assertRefused(file("b.xls", Arrays.copyOf(content.toByteArray(), 600)), "damaged");
    assertThat(lines(file("c.xls", String.join("\n", CLEAN).replace(',', '\t')))).isEqualTo(CLEAN);
  }

  @Test
  void anArchiveThatIsNoWorkbookOrUnpacksTooFarIsRefused() throws IOException {
    assertRefused(file("a.zip", archive("a.csv", 1)), "Unpack it");
    assertRefused(file("a.xlsx", archive("xl/workbook.xml", 1)), "damaged");
    assertRefused(file("b.xlsx", archive("xl/workbook.xml", 260)), "256 MB");
    assertRefused(file("c.xlsx", Arrays.copyOf(archive("xl/workbook.xml", 1), 100)), "incomplete");
  }

  private static byte[] archive(String entry, int megabytes) throws IOException {
    ByteArrayOutputStream content = new ByteArrayOutputStream();
    try (ZipOutputStream zip = new ZipOutputStream(content)) {
      zip.setLevel(Deflater.BEST_SPEED);
      zip.putNextEntry(new ZipEntry(entry));
      byte[] zeros = new byte[1 << 20];
      for (int count = 0; count < megabytes; count++) {
        zip.write(zeros);
      }
    }
    return content.toByteArray();
  }

  private Trial xlsx(Consumer<Workbook> fill) throws IOException {
    ByteArrayOutputStream content = new ByteArrayOutputStream();
    try (Workbook book = new Workbook(content, "Test", null)) {
      fill.accept(book);
    }
    return file("a.xlsx", content.toByteArray());
  }

  private static void table(Worksheet sheet, int top, int left) {
    Object[][] rows = {{"name", "n", "x"}, {"Ann", 1, 0.5}, {"Bob", "2", "1,25"}};
    for (int row = 0; row < rows.length; row++) {
      row(
          sheet,
          top + row,
          Stream.concat(Stream.of(new Object[left]), Stream.of(rows[row])).toArray());
    }
  }

  private static void row(Worksheet sheet, int row, Object... cells) {
    for (int column = 0; column < cells.length; column++) {
      if (cells[column] instanceof Number number) {
        sheet.value(row, column, number);
      } else if (cells[column] instanceof String text) {
        sheet.value(row, column, text);
      }
    }
  }
}
