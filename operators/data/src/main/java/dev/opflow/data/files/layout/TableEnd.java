package dev.opflow.data.files.layout;

import dev.opflow.data.files.cells.Inferences;
import dev.opflow.data.files.cells.Provenance;
import java.io.IOException;
import java.util.List;

/** Finds the table's end among a file's last rows, and says what it leaves out. */
final class TableEnd {
  private final List<Row> rows;
  private final long firstDataLine;
  private final Body body;
  private final Provenance provenance;
  private final Inferences inferences;

  TableEnd(List<Row> bottom, Layout layout, Provenance provenance, Inferences inferences) {
    this.rows = bottom.stream().filter(row -> row.line() >= layout.firstDataLine()).toList();
    this.firstDataLine = layout.firstDataLine();
    this.body = layout.body();
    this.provenance = provenance;
    this.inferences = inferences;
  }

  /** The line of the table's last row. Checking a row of totals takes a walk through the file. */
  long lastLine(HeadedRows.Origin origin) throws IOException {
    int notes = startOfNotes();
    if (notes == 0) {
      return Long.MAX_VALUE;
    }
    Totals totals = new Totals(rows.subList(0, notes), firstDataLine, origin);
    int end = totals.firstProven();
    long lastLine = rows.get(end - 1).line();
    inferences.inferred("lastLine", lastLine);
    if (end < rows.size()) {
      noticeLeftOut(end);
    }
    if (end == notes && totals.firstLabelled() < notes && body.hasValues()) {
      noticeUnprovenTotal(totals.firstLabelled());
    }
    return lastLine;
  }

  /** A sparse last row may be data with gaps, so notes need a further sign. */
  private int startOfNotes() {
    int run = rows.size();
    while (run > 0 && body.values(rows.get(run - 1)) == 0 && body.isSparse(rows.get(run - 1))) {
      run--;
    }
    if (run == 0) {
      return rows.size();
    }
    List<Row> sparse = rows.subList(run, rows.size());
    boolean isProse = sparse.stream().anyMatch(Row::hasProse);
    boolean gapsAreUsual =
        run > 1 && rows.get(run - 1).isAfterGap() && rows.get(run - 2).isAfterGap();
    for (int row = run; row < rows.size(); row++) {
      if (rows.get(row).isRemark() || (isProse && rows.get(row).isAfterGap() && !gapsAreUsual)) {
        return row;
      }
    }
    boolean wanders =
        sparse.stream()
            .anyMatch(row -> body.strangers(row) == row.filled().size() && body.strangers(row) > 0);
    return isProse && wanders ? run : rows.size();
  }

  private void noticeLeftOut(int end) {
    inferences.notice(
        "The table ends in %s. What stands below it, from %s on, is left out."
            .formatted(provenance.place(rows.get(end - 1).line()), rows.get(end).quoted()),
        "Read to the end",
        "lastLine",
        rows.getLast().line());
  }

  private void noticeUnprovenTotal(int position) {
    Row total = rows.get(position);
    inferences.notice(
        "The row in %s starts with %s, but nothing shows that it sums up all others, so it is read as data."
            .formatted(
                provenance.place(total.line()), Inferences.quote(total.text(total.indent()))),
        "Leave it out",
        "lastLine",
        rows.get(position - 1).line());
  }
}
