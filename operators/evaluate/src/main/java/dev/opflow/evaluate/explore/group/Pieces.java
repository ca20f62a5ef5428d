package dev.opflow.evaluate.explore.group;

import dev.opflow.api.table.Batch;
import dev.opflow.api.table.Column;
import dev.opflow.api.table.Table;
import dev.opflow.api.table.Values;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;

/** Reads parts of a table without copying the rest. */
public final class Pieces {
  private Pieces() {}

  /** A column's cells, batch by batch. */
  public static List<Values> of(Table table, Column column) {
    return table.batches().stream().map(batch -> batch.values(column.name())).toList();
  }

  /** The number of a column's empty cells. */
  public static long gaps(Table table, Column column) {
    return table.batches().stream().mapToLong(batch -> batch.missingCount(column.name())).sum();
  }

  /** The rows at these rising places of the table. */
  public static Batch take(Table table, long[] places) {
    List<Batch> taken = new ArrayList<>();
    long start = 0;
    int next = 0;
    for (Batch batch : table.batches()) {
      long offset = start;
      start += batch.rowCount();
      int first = next;
      while (next < places.length && places[next] < start) {
        next++;
      }
      taken.add(
          batch.take(
              Arrays.stream(places, first, next).mapToInt(row -> (int) (row - offset)).toArray()));
    }
    return Batch.concat(taken);
  }

  /** Rising numbers below the size: one at random from each of that many equal stretches. */
  public static long[] scattered(long size, int count, SplittableRandom random) {
    long[] drawn = new long[(int) Math.min(size, count)];
    for (int index = 0; index < drawn.length; index++) {
      drawn[index] =
          random.nextLong(index * size / drawn.length, (index + 1) * size / drawn.length);
    }
    return drawn;
  }
}
