package dev.opflow.engine.node;

import dev.opflow.api.table.Batch;
import dev.opflow.api.table.Table;
import java.util.ArrayList;
import java.util.List;

/** Regroups rows into batches of {@link Table#BATCH_ROWS}, however their source cut them. */
final class FullBatches {
  private FullBatches() {}

  static List<Batch> of(List<Batch> batches) {
    List<Batch> full = new ArrayList<>();
    List<Batch> pieces = new ArrayList<>();
    int room = Table.BATCH_ROWS;
    for (Batch batch : batches) {
      int start = 0;
      while (start < batch.rowCount()) {
        int length = Math.min(room, batch.rowCount() - start);
        pieces.add(batch.slice(start, start + length));
        start += length;
        room -= length;
        if (room == 0) {
          full.add(Batch.concat(List.copyOf(pieces)));
          pieces.clear();
          room = Table.BATCH_ROWS;
        }
      }
    }
    if (!pieces.isEmpty()) {
      full.add(Batch.concat(pieces));
    }
    return full;
  }
}
