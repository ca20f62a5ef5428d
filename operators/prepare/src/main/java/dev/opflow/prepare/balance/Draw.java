package dev.opflow.prepare.balance;

import dev.opflow.api.table.Batch;
import dev.opflow.api.table.Table;
import dev.opflow.prepare.fitting.Shuffle;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;

/** Draws rows, with no more chance than is needed. */
final class Draw {
  private Draw() {}

  /** That many of the items, in their order: each equally often, and some at random once more. */
  static int[] evenly(int[] items, int count, SplittableRandom random) {
    int each = count / items.length;
    int extras = count % items.length;
    // The extra copy is always written, and then kept or overwritten, which saves a branch.
    int[] drawn = new int[count + 1];
    int next = 0;
    for (int index = 0; next < count; index++) {
      for (int copy = 0; copy < each; copy++) {
        drawn[next++] = items[index];
      }
      int extra = Shuffle.isBelow(Shuffle.below(items.length - index, random), extras);
      drawn[next] = items[index];
      next += extra;
      extras -= extra;
    }
    return Arrays.copyOf(drawn, count);
  }

  /** These rows of a table, which rise and may repeat, taken batch by batch. */
  static List<Batch> take(Table table, int[] rows) {
    List<Batch> taken = new ArrayList<>();
    int start = 0;
    int next = 0;
    for (Batch batch : table.batches()) {
      while (next < rows.length && rows[next] < start + batch.rowCount()) {
        int[] within = new int[Math.min(Table.BATCH_ROWS, rows.length - next)];
        int count = 0;
        while (count < within.length && rows[next] < start + batch.rowCount()) {
          within[count++] = rows[next++] - start;
        }
        taken.add(batch.take(Arrays.copyOf(within, count)));
      }
      start += batch.rowCount();
    }
    return taken;
  }
}
