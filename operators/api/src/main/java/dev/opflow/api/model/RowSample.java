package dev.opflow.api.model;

import dev.opflow.api.table.Batch;
import dev.opflow.api.table.Column;
import dev.opflow.api.table.ColumnType;
import dev.opflow.api.table.Longs;
import dev.opflow.api.table.Part;
import dev.opflow.api.table.Table;
import java.util.Arrays;
import java.util.BitSet;

/** Some rows of a part, spread evenly over it. No other row is copied, or affects the choice. */
public final class RowSample {
  /** Steps of this size never fall into step with a pattern that repeats in the rows. */
  private static final double GOLDEN_RATIO = 0.6180339887498949;

  private RowSample() {}

  /** At most that many real rows of a part, in their order. Needs the whole table. */
  public static Table of(Table table, Part part, int limit) {
    if (table.rowCount() <= limit) {
      return table.part(part);
    }
    Column place = Column.of(table.schema().freshName("place"), ColumnType.INTEGER);
    long[] places = new long[Math.toIntExact(table.rowCount())];
    Arrays.setAll(places, row -> row);
    Table numbered = table.with(place, Longs.of(places));
    BitSet chosen = choose(placesIn(numbered.part(part).whole(), place), limit);
    return numbered
        .where(
            batch -> {
              long[] own = placesIn(batch, place);
              return row -> chosen.get((int) own[row]);
            })
        .withSchema(table.schema())
        .part(part);
  }

  /** One from each of that many equal stretches. */
  private static BitSet choose(long[] candidates, int limit) {
    BitSet chosen = new BitSet();
    int count = Math.min(limit, candidates.length);
    for (long stretch = 0; stretch < count; stretch++) {
      int start = (int) (stretch * candidates.length / count);
      int end = (int) ((stretch + 1) * candidates.length / count);
      int offset = (int) (stretch * GOLDEN_RATIO % 1 * (end - start));
      chosen.set((int) candidates[start + offset]);
    }
    return chosen;
  }

  private static long[] placesIn(Batch rows, Column place) {
    return ((Longs) rows.values(place.name())).longs();
  }
}
