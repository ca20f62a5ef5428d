package dev.opflow.prepare.balance;

import dev.opflow.api.cluster.Cluster;
import dev.opflow.api.cluster.Spread;
import dev.opflow.api.table.Batch;
import dev.opflow.api.table.Shuffle;
import dev.opflow.api.table.Table;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;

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
  static List<Batch> take(List<Batch> batches, int[] rows) {
    List<Batch> taken = new ArrayList<>();
    int start = 0;
    int next = 0;
    for (Batch batch : batches) {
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

  /** The same on a cluster, where each partition is sent the numbers of its own rows. */
  static Spread<List<Batch>> take(Spread<List<Batch>> partitions, int[] rows, Cluster cluster) {
    List<int[]> own = new ArrayList<>();
    int start = 0;
    int next = 0;
    for (int size : partitions.gather((_, all) -> all.stream().mapToInt(Batch::rowCount).sum())) {
      IntStream.Builder within = IntStream.builder();
      while (next < rows.length && rows[next] < start + size) {
        within.add(rows[next++] - start);
      }
      own.add(within.build().toArray());
      start += size;
    }
    return partitions.zip(cluster.spread(own)).map((_, pair) -> take(pair.first(), pair.second()));
  }
}
