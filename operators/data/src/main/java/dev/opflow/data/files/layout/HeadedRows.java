package dev.opflow.data.files.layout;

import dev.opflow.data.files.cells.Block;
import dev.opflow.data.files.cells.Cells;
import dev.opflow.data.files.cells.Cursor;
import dev.opflow.data.files.cells.Inferences;
import dev.opflow.data.files.cells.Provenance;
import dev.opflow.data.files.cells.Visit;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Turns the rows of a text file or a sheet into those of the table in it, with column names. */
public final class HeadedRows implements Cursor<Block> {
  /** Notes may straddle the last two blocks, and only a third attempt shows that they are last. */
  private static final int LOOK_AHEAD = 3;

  /** What the number of cells in a row means. */
  public enum Rows {
    /** Separators were counted, so a surplus cell shows that a row was split wrongly. */
    COUNTED,
    /** Each cell has its address, so a row may be of any length. */
    ADDRESSED
  }

  /** The rows of a file, which are walked a second time to check a row of totals. */
  public interface Origin {
    /** Starts a walk. */
    Cursor<Cells> open() throws IOException;
  }

  private final Origin origin;
  private final Cursor<Cells> rows;
  private final Rows kind;
  private final Layout.Options options;
  private final Provenance provenance;
  private final Visit visit;
  private final Deque<Cells> ahead = new ArrayDeque<>();
  private boolean isExhausted;
  private boolean isEndKnown;
  private long lastLine;
  private @Nullable Top top;

  private record Top(Layout layout, ColumnNames names, RowWidths widths) {}

  /** The table in these rows. */
  public HeadedRows(
      Origin origin, Rows kind, Layout.Options options, Provenance provenance, Visit visit)
      throws IOException {
    this.origin = origin;
    this.rows = origin.open();
    this.kind = kind;
    this.options = options;
    this.provenance = provenance;
    this.visit = visit;
    this.isEndKnown = options.lastLine().isPresent();
    this.lastLine = options.lastLine().orElse(Long.MAX_VALUE);
  }

  @Override
  public @Nullable Block next() throws IOException {
    readAhead();
    if (top == null) {
      top = readTop();
    }
    if (isExhausted && !isEndKnown) {
      isEndKnown = true;
      lastLine = top.layout().lastLine(bottomRows(), origin, provenance, visit.inferences());
    }
    if (ahead.isEmpty()) {
      return null;
    }
    Cells cells = ahead.removeFirst().between(top.layout().firstDataLine(), lastLine);
    if (kind == Rows.COUNTED) {
      top.widths().check(cells);
      top.names().widenTo(top.widths().columns());
    } else {
      top.names().widenTo(IntStream.range(0, cells.rowCount()).map(cells::width).max().orElse(0));
    }
    return top.names().label(cells, provenance);
  }

  @Override
  public void close() throws IOException {
    rows.close();
  }

  private void readAhead() throws IOException {
    while (!isExhausted && ahead.size() < LOOK_AHEAD) {
      Cells cells = rows.next();
      isExhausted = cells == null || cells.line(cells.rowCount() - 1) >= lastLine;
      if (cells != null) {
        Cells wanted = cells.between(options.firstLine().orElse(1L), lastLine);
        if (wanted.rowCount() > 0) {
          ahead.addLast(wanted);
        }
      }
    }
  }

  private Top readTop() {
    if (ahead.isEmpty()) {
      throw visit.problem(
          options.firstLine().isPresent()
              ? "has no rows where the table should start, from %s %d on."
                  .formatted(provenance.unit(), options.firstLine().get())
              : "holds no table: all its rows are empty.");
    }
    Inferences inferences = visit.inferences();
    Layout layout = Layout.of(ahead.getFirst(), options, provenance, inferences);
    return new Top(
        layout,
        new ColumnNames(layout.header().map(Row::texts).orElse(List.of()), inferences),
        new RowWidths(layout, provenance, inferences));
  }

  private List<Row> bottomRows() {
    List<Row> bottom = new ArrayList<>();
    int wanted = Layout.sampleSize(ahead.getFirst());
    for (Cells cells : ahead.reversed()) {
      int from = Math.max(0, cells.rowCount() - (wanted - bottom.size()));
      bottom.addAll(0, Row.of(cells, from, cells.rowCount()));
    }
    return bottom;
  }
}
