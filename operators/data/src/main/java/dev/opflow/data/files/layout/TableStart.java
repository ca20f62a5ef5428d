package dev.opflow.data.files.layout;

import dev.opflow.data.files.cells.Cells;
import dev.opflow.data.files.cells.Inferences;
import dev.opflow.data.files.cells.Provenance;
import java.util.List;
import java.util.Optional;

/** Finds the table among a file's first rows, and says what it leaves out. */
final class TableStart {
  private final List<Row> rows;
  private final Body body;
  private final HeaderGuess guess;
  private final Layout.Options options;
  private final Provenance provenance;
  private final Inferences inferences;

  TableStart(Cells top, Layout.Options options, Provenance provenance, Inferences inferences) {
    this.rows = Row.of(top, 0, Math.min(top.rowCount(), Layout.sampleSize(top)));
    this.body = new Body(rows);
    this.guess = new HeaderGuess(rows, body);
    this.options = options;
    this.provenance = provenance;
    this.inferences = inferences;
  }

  Layout layout() {
    int start = start();
    if (!hasHeader(start)) {
      return new Layout(Optional.empty(), rows.get(start).line(), rowsFrom(start), body);
    }
    int belowHeader = Math.min(rows.size(), start + headerRows(start));
    int firstData = belowHeader + (hasUnits(belowHeader) ? 1 : 0);
    return new Layout(
        Optional.of(StackedHeader.join(rows.subList(start, belowHeader))),
        rows.get(firstData - 1).line() + 1,
        rowsFrom(firstData),
        body);
  }

  private int start() {
    int start = options.firstLine().isPresent() ? 0 : guess.start();
    inferences.inferred("firstLine", rows.get(start).line());
    if (start > 0) {
      inferences.notice(
          "The table starts in %s. What stands above it, from %s on, is left out."
              .formatted(place(start), rows.getFirst().quoted()),
          "Start at the top",
          "firstLine",
          1);
    }
    return start;
  }

  private boolean hasHeader(int start) {
    boolean hasHeader =
        options
            .header()
            .orElseGet(
                () ->
                    guess.isStacked(start)
                        || options.headerRows().isPresent()
                        || guess.isHeader(start));
    inferences.inferred("header", hasHeader);
    if (!hasHeader && options.header().isEmpty()) {
      inferences.notice(
          "There are values and no names in %s, so the columns are named column_1, column_2 and so on."
              .formatted(place(start)),
          "Take it as the header",
          "header",
          true);
    }
    return hasHeader;
  }

  private int headerRows(int start) {
    int count = options.headerRows().orElseGet(() -> guess.isStacked(start) ? 2 : 1);
    inferences.inferred("headerRows", count);
    if (count > 1 && options.headerRows().isEmpty()) {
      inferences.notice(
          "The names in %s are joined with those below them, since neither row names every column."
              .formatted(place(start)),
          "Take one row of names",
          "headerRows",
          1);
    }
    return count;
  }

  private boolean hasUnits(int belowHeader) {
    boolean hasUnits =
        belowHeader < rows.size()
            && options.units().orElseGet(() -> isUnits(rows.get(belowHeader)));
    inferences.inferred("units", hasUnits);
    return hasUnits;
  }

  /** Whether the row below the header holds units. Says so, or that it may describe the columns. */
  private boolean isUnits(Row row) {
    String place = provenance.place(row.line());
    if (body.isUnits(row)) {
      inferences.notice(
          "The units in %s, %s, are left out.".formatted(place, row.quoted()),
          "Keep that row",
          "units",
          false);
      return true;
    }
    if (body.isAllWords(row)) {
      inferences.notice(
          "There are words in %s, %s, where the rows below have values. It is read as data, but may belong to the header."
              .formatted(place, row.quoted()),
          "Leave it out",
          "units",
          true);
    }
    return false;
  }

  private List<Row> rowsFrom(int first) {
    return rows.subList(first, rows.size());
  }

  private String place(int row) {
    return provenance.place(rows.get(row).line());
  }
}
