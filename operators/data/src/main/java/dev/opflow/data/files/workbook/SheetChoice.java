package dev.opflow.data.files.workbook;

import dev.opflow.api.ProblemException;
import dev.opflow.data.files.cells.Cells;
import dev.opflow.data.files.cells.Inferences;
import dev.opflow.data.files.cells.Provenance;
import dev.opflow.data.files.cells.Visit;
import dev.opflow.data.files.types.CellKind;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** Decides which sheet of a workbook is read. */
final class SheetChoice {
  private static final int MAX_NOTE_ROWS = 10;

  private final Book book;
  private final Visit visit;
  private final Provenance provenance;
  private final List<String> names;

  SheetChoice(Book book, Visit visit, Provenance provenance) {
    this.book = book;
    this.visit = visit;
    this.provenance = provenance;
    this.names = book.tabs().stream().map(Book.Tab::name).toList();
  }

  /** The position of the stated sheet, or else of the first visible one that is no cover page. */
  int of(Optional<String> stated) throws IOException {
    if (stated.isPresent()) {
      return named(stated.get());
    }
    List<String> visible =
        book.tabs().stream().filter(Book.Tab::isVisible).map(Book.Tab::name).toList();
    String chosen = visible.isEmpty() ? names.getFirst() : firstWithTable(visible);
    visit.inferences().inferred("sheet", chosen);
    List<String> others = visible.stream().filter(name -> !name.equals(chosen)).toList();
    if (!others.isEmpty()) {
      visit
          .inferences()
          .notice(
              "The first sheet with a table, \"%s\", is read. The workbook also has %s."
                  .formatted(chosen, Inferences.quote(others)),
              "Read \"%s\"".formatted(others.getFirst()),
              "sheet",
              others.getFirst());
    }
    return names.indexOf(chosen);
  }

  private int named(String name) {
    return IntStream.range(0, names.size())
        .filter(tab -> names.get(tab).strip().equalsIgnoreCase(name.strip()))
        .findFirst()
        .orElseThrow(
            () ->
                new ProblemException(
                    "sheet",
                    "The file \"%s\" has no sheet \"%s\". It has %s."
                        .formatted(visit.name(), name, Inferences.quote(names))));
  }

  private String firstWithTable(List<String> visible) throws IOException {
    for (String name : visible) {
      if (visible.size() == 1 || !isCover(names.indexOf(name))) {
        return name;
      }
    }
    return visible.getFirst();
  }

  /** Whether a sheet is empty, or has just a few lines of text that start with several words. */
  private boolean isCover(int tab) throws IOException {
    book.select(tab);
    Cells cells =
        new SheetCells(CellRange.ALL, book.startsIn1904(), provenance, new Inferences()).next(book);
    if (cells == null || cells.rowCount() > MAX_NOTE_ROWS) {
      return cells == null;
    }
    List<List<String>> rows =
        IntStream.range(0, cells.rowCount()).mapToObj(row -> filled(cells, row)).toList();
    return rows.stream()
            .allMatch(row -> row.size() == 1 && CellKind.of(row.getFirst()) == CellKind.WORD)
        && (rows.size() == 1 || rows.getFirst().getFirst().contains(" "));
  }

  private static List<String> filled(Cells cells, int row) {
    return IntStream.range(0, cells.width(row))
        .mapToObj(column -> cells.text(row, column))
        .filter(text -> !text.isEmpty())
        .toList();
  }
}
