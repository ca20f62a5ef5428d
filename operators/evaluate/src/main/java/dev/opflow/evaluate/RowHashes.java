package dev.opflow.evaluate;

import dev.opflow.api.table.Batch;
import dev.opflow.api.table.Column;
import dev.opflow.api.table.Keys;
import dev.opflow.api.table.Longs;
import dev.opflow.api.table.Numbers;
import dev.opflow.api.table.Texts;
import dev.opflow.api.table.Values;
import java.util.List;
import java.util.stream.IntStream;

/** Stands a number in for each row, which is the same for equal rows of any batch or table. */
final class RowHashes {
  static final long GOLDEN_RATIO = 0x9E3779B97F4A7C15L;

  private RowHashes() {}

  static long[] of(Batch rows, List<Column> columns) {
    long[] hashes = new long[rows.rowCount()];
    for (Column column : columns) {
      long[] keys = keysOf(rows.values(column.name()));
      for (int row = 0; row < hashes.length; row++) {
        long mixed = (hashes[row] ^ keys[row]) * GOLDEN_RATIO;
        hashes[row] = mixed ^ (mixed >>> Integer.SIZE);
      }
    }
    return hashes;
  }

  /** Keys that, unlike the codes of texts, mean the same in every batch. */
  static long[] keysOf(Values values) {
    return switch (values) {
      case Texts texts -> IntStream.of(texts.lookUp(String::hashCode)).asLongStream().toArray();
      case Longs(_, long[] longs) -> longs;
      case Numbers numbers -> Keys.of(numbers);
    };
  }
}
