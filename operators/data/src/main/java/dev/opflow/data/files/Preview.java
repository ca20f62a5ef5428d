package dev.opflow.data.files;

import static java.util.Objects.requireNonNullElse;

import dev.opflow.api.ProblemException;
import dev.opflow.api.Workers;
import dev.opflow.api.table.Batch;
import dev.opflow.api.table.Schema;
import dev.opflow.api.view.Grid;
import dev.opflow.data.files.cells.Block;
import dev.opflow.data.files.cells.Content;
import dev.opflow.data.files.cells.Cursor;
import dev.opflow.data.files.cells.Inferences;
import dev.opflow.data.files.cells.Limits;
import dev.opflow.data.files.cells.Source;
import dev.opflow.data.files.types.TypeOptions;
import dev.opflow.data.files.types.TypedTable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/**
 * What the start of some files shows.
 *
 * @param schema the columns. Those that only later rows can decide are pending.
 * @param problems what is certain to stop the reading
 */
record Preview(Schema schema, Grid firstRows, List<ProblemException> problems) {
  static final int ROWS = 20;
  private static final int COLUMNS = 100;

  /** The preview of files whose types are known without reading them all. */
  static Preview of(Content start) throws IOException {
    return new Preview(start.schema(), firstRows(start), List.of());
  }

  /** Reads as many blocks as planning may look at, and types them. */
  static Preview of(Source source, Format format, TypeOptions options, Inferences inferences)
      throws IOException {
    List<Block> head = new ArrayList<>();
    boolean isComplete = readHead(source, head);
    TypedTable table =
        TypedTable.load(() -> Cursor.over(head), options, Workers.SERIAL, inferences);
    Schema schema = table.schema();
    if (isComplete) {
      return new Preview(schema, firstRows(table), table.question().stream().toList());
    }
    Set<String> undecided = new LinkedHashSet<>(table.emptyColumns());
    schema = schema.where(column -> !undecided.contains(column.name()));
    for (String name : undecided) {
      schema = schema.withPending(name);
    }
    return new Preview(
        format == Format.JSON ? schema.withPending("") : schema, firstRows(table), List.of());
  }

  /** The first rows, as text. */
  private static Grid firstRows(Content content) throws IOException {
    Schema shown = Schema.of(content.schema().columns().stream().limit(COLUMNS).toList());
    List<String> names = shown.names();
    List<List<String>> rows = new ArrayList<>();
    for (Batch batch : content.batches(shown)) {
      for (int row = 0; row < batch.rowCount() && rows.size() < ROWS; row++) {
        rows.add(cells(batch, names, row));
      }
    }
    return new Grid("First rows", names, rows);
  }

  private static List<String> cells(Batch batch, List<String> names, int row) {
    return names.stream()
        .map(name -> Inferences.shorten(requireNonNullElse(batch.values(name).text(row), "")))
        .toList();
  }

  /** Says whether the head is all there is. */
  private static boolean readHead(Source source, List<Block> head) throws IOException {
    try (Cursor<Block> blocks = source.open()) {
      long cost = 0;
      for (Block block; (block = blocks.next()) != null; ) {
        if (cost >= Limits.PREVIEW_CELLS) {
          return false;
        }
        head.add(block);
        // Long texts and many small files take time too.
        cost += Math.max(block.cells().size(), block.cells().bytes().length / 16);
      }
      return true;
    }
  }
}
