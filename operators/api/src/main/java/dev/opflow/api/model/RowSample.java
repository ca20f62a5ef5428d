package dev.opflow.api.model;

import dev.opflow.api.table.Batch;
import dev.opflow.api.table.Part;
import dev.opflow.api.table.Runs;
import dev.opflow.api.table.Schema;
import dev.opflow.api.table.Table;
import java.util.BitSet;
import java.util.List;

/** Some rows of a part, spread evenly over it. No other row affects the choice. */
public final class RowSample {
  /** Steps of this size never fall into step with a pattern that repeats in the rows. */
  private static final double GOLDEN_RATIO = 0.6180339887498949;

  private RowSample() {}

  /**
   * At most that many real rows of a part, in their order, on this machine. Needs the whole table.
   */
  public static Table of(Table table, Part part, int limit) {
    Table real = table.withoutAddedRows();
    Schema schema = real.schema();
    List<Candidates> candidates =
        real.perBatch(batch -> Candidates.of(batch, schema.rowsIn(part, batch)));
    long total = candidates.stream().mapToLong(batch -> batch.rows.cardinality()).sum();
    Batch sample = real.take(rowsAt(choose(total, limit), candidates));
    return Table.of(schema, Runs.fullBatches(List.of(sample)), real.workers());
  }

  /** The rows of a batch that are in the part, at a bit for each. */
  private record Candidates(int batchRows, BitSet rows) {
    static Candidates of(Batch batch, int[] rows) {
      long[] words = new long[Math.ceilDiv(batch.rowCount(), Long.SIZE)];
      for (int row : rows) {
        words[row / Long.SIZE] |= 1L << row;
      }
      return new Candidates(batch.rowCount(), BitSet.valueOf(words));
    }
  }

  /** The table's rows at these rising places among the candidates. */
  private static int[] rowsAt(long[] places, List<Candidates> batches) {
    int[] rows = new int[places.length];
    int next = 0;
    long place = 0;
    long start = 0;
    for (Candidates batch : batches) {
      long[] words = batch.rows.toLongArray();
      for (int index = 0; index < words.length; index++) {
        int count = Long.bitCount(words[index]);
        while (next < places.length && places[next] < place + count) {
          long bit = Long.expand(1L << (places[next] - place), words[index]);
          rows[next++] =
              Math.toIntExact(start + (long) index * Long.SIZE + Long.numberOfTrailingZeros(bit));
        }
        place += count;
      }
      start += batch.batchRows;
    }
    return rows;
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
