package dev.opflow.data.files.layout;

import dev.opflow.data.files.cells.Block;
import dev.opflow.data.files.cells.Cells;
import dev.opflow.data.files.cells.CellsBuilder;
import dev.opflow.data.files.cells.Cursor;
import dev.opflow.data.files.cells.Inferences;
import dev.opflow.data.files.cells.Provenance;
import dev.opflow.data.files.cells.Visit;
import dev.opflow.data.files.layout.HeadedRows.Origin;
import dev.opflow.data.files.layout.HeadedRows.Rows;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** What the first rows of a file show about the table in it, and so about any rows further down. */
public final class TableTop {
  private final Origin origin;
  private final Rows kind;
  private final Provenance provenance;
  private final Inferences inferences;
  private final Layout layout;
  private final ColumnNames names;
  private final RowWidths widths;
  private final int sampleSize;

  /** The top that starts with these rows, which are null if the file has none. */
  TableTop(
      @Nullable Cells first,
      Origin origin,
      Rows kind,
      Layout.Options options,
      Provenance provenance,
      Visit visit) {
    if (first == null) {
      throw visit.problem(
          options.firstLine().isPresent()
              ? "has no rows where the table should start, from %s %d on."
                  .formatted(provenance.unit(), options.firstLine().get())
              : "holds no table: all its rows are empty.");
    }
    this.origin = origin;
    this.kind = kind;
    this.provenance = provenance;
    this.inferences = visit.inferences();
    this.layout = new TableStart(first, options, provenance, inferences).layout();
    this.names = new ColumnNames(layout.header().map(Row::texts).orElse(List.of()), inferences);
    this.widths = new RowWidths(layout, provenance, visit);
    this.sampleSize = Layout.sampleSize(first);
  }

  /** Reads just the top of a text file. */
  public static TableTop ofText(
      Origin origin, Layout.Options options, Provenance provenance, Visit visit)
      throws IOException {
    try (Cursor<Cells> rows = origin.open()) {
      Cells first;
      do {
        first = rows.next();
      } while (first != null && options.select(first).rowCount() == 0);
      return new TableTop(
          first == null ? null : options.select(first),
          origin,
          Rows.COUNTED,
          options,
          provenance,
          visit);
    }
  }

  /** The table's part in some consecutive rows of its file, in at least one block. */
  public Cursor<Block> blocks(Cursor<Cells> rows, long lastLine) {
    return new Cursor<>() {
      private boolean isStarted;

      @Override
      public @Nullable Block next() throws IOException {
        Cells cells = rows.next();
        if (cells == null && !isStarted) {
          cells = new CellsBuilder().build();
        }
        isStarted = true;
        return cells == null ? null : block(cells, lastLine);
      }

      @Override
      public void close() throws IOException {
        rows.close();
      }
    };
  }

  /** The last line of the table, given the last blocks of its file. Says what it leaves out. */
  public long lastLine(Deque<Cells> lastBlocks) throws IOException {
    List<Row> bottom = new ArrayList<>();
    for (Cells cells : lastBlocks.reversed()) {
      int from = Math.max(0, cells.rowCount() - (sampleSize - bottom.size()));
      bottom.addAll(0, Row.of(cells, from, cells.rowCount()));
    }
    return new TableEnd(bottom, layout, provenance, inferences).lastLine(origin);
  }

  /** Those of the rows that are data, with the names of their columns. */
  Block block(Cells rows, long lastLine) {
    Cells cells = rows.between(layout.firstDataLine(), lastLine);
    if (kind == Rows.COUNTED) {
      widths.check(cells);
      names.widenTo(widths.columns());
    } else {
      names.widenTo(IntStream.range(0, cells.rowCount()).map(cells::width).max().orElse(0));
    }
    return names.label(cells, provenance);
  }
}
