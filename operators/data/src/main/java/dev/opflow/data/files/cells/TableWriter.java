package dev.opflow.data.files.cells;

import dev.opflow.api.table.Batch;
import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** Writes a table to a file, all at once or a few rows at a time. */
public interface TableWriter extends Closeable {
  /** Adds rows. */
  void write(List<Batch> batches) throws IOException;

  /** Completes the file. Closing without this leaves a broken one. */
  void finish() throws IOException;

  /** The same rows in pieces of about that many cells, none of them empty. */
  static List<Batch> slices(List<Batch> batches, int cells) {
    List<Batch> slices = new ArrayList<>();
    for (Batch batch : batches) {
      int rows = Math.max(Block.MIN_ROWS / 8, cells / Math.max(1, batch.names().size()));
      for (int start = 0; start < batch.rowCount(); start += rows) {
        slices.add(batch.slice(start, Math.min(batch.rowCount(), start + rows)));
      }
    }
    return slices;
  }
}
