package dev.opflow.api.model;

import dev.opflow.api.table.Batch;
import dev.opflow.api.table.Part;
import dev.opflow.api.table.Table;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** Some rows of a part, spread evenly over it. No other row affects the choice. */
public final class RowSample {
  /** Steps of this size never fall into step with a pattern that repeats in the rows. */
  private static final double GOLDEN_RATIO = 0.6180339887498949;

  private RowSample() {}

  /** At most that many real rows of a part, in their order. Needs the whole table. */
  public static Table of(Table table, Part part, int limit) {
    Table real = table.withoutAddedRows();
    List<Batch> batches = real.batches();
    List<int[]> candidates =
        batches.stream().map(batch -> real.schema().rowsIn(part, batch)).toList();
    long[] places = choose(candidates.stream().mapToLong(rows -> rows.length).sum(), limit);
    List<Batch> sample = new ArrayList<>();
    long passed = 0;
    int next = 0;
    for (int batch = 0; batch < batches.size(); batch++) {
      int[] rows = candidates.get(batch);
      IntStream.Builder chosen = IntStream.builder();
      while (next < places.length && places[next] < passed + rows.length) {
        chosen.add(rows[(int) (places[next++] - passed)]);
      }
      sample.add(batches.get(batch).take(chosen.build().toArray()));
      passed += rows.length;
    }
    return Table.of(real.schema(), sample, real.workers());
  }

  /** One place from each of that many equal stretches. */
  private static long[] choose(long total, int limit) {
    long[] places = new long[(int) Math.min(limit, total)];
    for (int stretch = 0; stretch < places.length; stretch++) {
      long start = stretch * total / places.length;
      long end = (stretch + 1) * total / places.length;
      double turns = stretch * GOLDEN_RATIO;
      places[stretch] = start + (long) ((turns - Math.floor(turns)) * (double) (end - start));
    }
    return places;
  }
}
