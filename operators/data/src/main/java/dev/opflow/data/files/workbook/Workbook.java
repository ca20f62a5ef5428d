package dev.opflow.data.files.workbook;

import dev.opflow.api.ProblemException;
import dev.opflow.api.settings.Help;
import dev.opflow.api.settings.ShownWhen;
import dev.opflow.data.files.cells.Block;
import dev.opflow.data.files.cells.Cells;
import dev.opflow.data.files.cells.Cursor;
import dev.opflow.data.files.cells.Inferences;
import dev.opflow.data.files.cells.Provenance;
import dev.opflow.data.files.cells.Source;
import dev.opflow.data.files.cells.Visit;
import dev.opflow.data.files.layout.HeadedRows;
import dev.opflow.data.files.layout.Layout;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import org.jspecify.annotations.Nullable;

/** One sheet of an Excel file. */
public final class Workbook implements Source {
  private static final String ZIP_SIGNATURE = "PK\u0003\u0004";
  private static final String XLS_SIGNATURE = "\u00D0\u00CF\u0011\u00E0";

  /** The settings for a workbook. */
  public record Options(
      @Help("The name of the sheet") @ShownWhen(setting = "format", is = "excel")
          Optional<String> sheet,
      @Help("The cells that hold the table, such as B5:F20 or B:F")
          @ShownWhen(setting = "format", is = "excel")
          Optional<String> range) {}

  private final Visit visit;
  private final Optional<String> sheet;
  private final CellRange range;
  private final Layout.Options layout;
  private final boolean isXlsx;

  /** The sheet that the options name, or else the first. */
  public Workbook(Visit visit, Options options, Layout.Options layout) throws IOException {
    this.visit = visit;
    this.sheet = options.sheet();
    this.range = options.range().map(CellRange::of).orElse(CellRange.ALL);
    this.layout = range.narrow(layout);
    this.isXlsx = visit.startsWith(ZIP_SIGNATURE);
    if (isXlsx) {
      Archive.check(visit);
    }
  }

  /** Whether a file starts as workbooks do. */
  public static boolean isOne(Visit visit) throws IOException {
    return visit.startsWith(ZIP_SIGNATURE) || visit.startsWith(XLS_SIGNATURE);
  }

  @Override
  public Cursor<Block> open() throws IOException {
    Provenance provenance = new Provenance("row", visit.label(), Provenance.Habit.NONE);
    return new HeadedRows(
        () -> new SheetRows(book(), provenance),
        HeadedRows.Rows.ADDRESSED,
        layout,
        provenance,
        visit);
  }

  private Book book() {
    return explained(() -> isXlsx ? new XlsxBook(visit) : new XlsBook(visit.file()));
  }

  private interface LibraryCall<T> {
    T call() throws IOException;
  }

  /** The libraries answer a broken file with exceptions of every kind. */
  private <T> T explained(LibraryCall<T> library) {
    try {
      return library.call();
    } catch (ProblemException | CancellationException ours) {
      throw ours;
    } catch (IOException | RuntimeException _) {
      throw visit.problem(
          "cannot be read as a workbook: it is damaged, has a password, or is in a rare variant of the format. Open it in a spreadsheet, and save it as an ordinary .xlsx or CSV file.");
    }
  }

  private final class SheetRows implements Cursor<Cells> {
    private final Book book;
    private final Provenance provenance;
    private @Nullable SheetCells cells;

    SheetRows(Book book, Provenance provenance) {
      this.book = book;
      this.provenance = provenance;
    }

    @Override
    public @Nullable Cells next() {
      visit.workers().checkCancelled();
      return explained(() -> Optional.ofNullable(cells == null ? first() : cells.next(book)))
          .orElse(null);
    }

    @Override
    public void close() throws IOException {
      book.close();
    }

    private Cells first() throws IOException {
      List<Book.Tab> tabs = book.tabs();
      int tab = new SheetChoice(tabs, visit).of(sheet);
      cells = new SheetCells(range, book.startsIn1904(), provenance, visit);
      book.select(tab);
      Cells first = cells.next(book);
      if (first == null) {
        throw new ProblemException(
            "sheet",
            "The sheet \"%s\" of \"%s\" has no cells to read. Its sheets are %s."
                .formatted(
                    tabs.get(tab).name(),
                    visit.name(),
                    Inferences.quote(tabs.stream().map(Book.Tab::name).toList())));
      }
      return first;
    }
  }
}
