package dev.opflow.data.duck;

import dev.opflow.api.table.Batch;
import dev.opflow.api.table.Column;
import dev.opflow.api.table.Schema;
import dev.opflow.api.table.Table;
import dev.opflow.api.table.Values;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.duckdb.DuckDBDataChunkReader;

/**
 * Copies DuckDB's vectors straight into full batches, so that nothing has to be copied again. They
 * have just the types of {@link Sql#type}.
 */
final class Chunks {
  /** A result's first batch grows by this factor, since most results are small. */
  private static final int GROWTH = 8;

  private final List<Column> columns;
  private final Consumer<Batch> take;
  private final List<Store> stores;
  private int capacity;
  private int size;

  /** Gathers chunks with these columns, and hands over each batch once it is full. */
  Chunks(Schema schema, Consumer<Batch> take) {
    this.columns = schema.columns();
    this.take = take;
    this.stores = columns.stream().map(column -> Store.of(column.type())).toList();
  }

  void add(DuckDBDataChunkReader chunk) {
    int rows = Math.toIntExact(chunk.rowCount());
    for (int start = 0; start < rows; ) {
      int count = Math.min(rows - start, Table.BATCH_ROWS - size);
      if (size + count > capacity) {
        capacity = Math.clamp((long) GROWTH * capacity, size + count, Table.BATCH_ROWS);
      }
      for (int column = 0; column < stores.size(); column++) {
        stores.get(column).add(chunk.vector(column), start, count, size, capacity);
      }
      start += count;
      size += count;
      if (size == Table.BATCH_ROWS) {
        flush();
      }
    }
  }

  /** Hands over the rows that are left. */
  void flush() {
    if (size > 0) {
      Map<String, Values> cells = new LinkedHashMap<>();
      columns.forEach(column -> cells.put(column.name(), stores.get(cells.size()).release(size)));
      take.accept(Batch.of(size, cells));
      size = 0;
    }
  }
}
