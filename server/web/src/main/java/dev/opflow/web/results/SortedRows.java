package dev.opflow.web.results;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.opflow.api.Workers;
import dev.opflow.api.table.Column;
import dev.opflow.api.table.Keys;
import dev.opflow.api.table.Ordering;
import dev.opflow.api.table.Schema;
import dev.opflow.api.table.Table;
import dev.opflow.api.table.TextOrder;
import dev.opflow.api.table.Texts;
import dev.opflow.api.table.Values;
import dev.opflow.web.protocol.Request;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** A table's rows in the order of one column. Missing cells come last. */
final class SortedRows {
  /** The latest order of each table that is still in use. */
  private static final Cache<Table, SortedRows> LATEST =
      Caffeine.newBuilder().weakKeys().softValues().maximumSize(8).executor(Runnable::run).build();

  private final Request.Order order;
  private final int[] rows;

  private SortedRows(Table table, Request.Order order) {
    this.order = order;
    Column column = table.schema().column(order.column());
    Values values = table.withSchema(Schema.of(column)).whole().values(column.name());
    long[] rising = values instanceof Texts texts ? ranks(texts) : Keys.of(values);
    long[] keys = new long[rising.length];
    // A missing cell has the least key, which both formulas turn into the greatest.
    Arrays.setAll(keys, row -> order.descending() ? ~rising[row] : rising[row] - 1);
    rows = Ordering.of(keys.length, List.of(keys), Workers.SERIAL);
  }

  static SortedRows of(Table table, Request.Order order) {
    return LATEST
        .asMap()
        .compute(
            table,
            (_, latest) ->
                latest != null && latest.order.equals(order)
                    ? latest
                    : new SortedRows(table, order));
  }

  /** The rows at these places of the order. */
  int[] between(int start, int end) {
    return Arrays.copyOfRange(rows, start, end);
  }

  private static long[] ranks(Texts texts) {
    int[] rankOfCode = TextOrder.ranks(texts.dictionary(), Workers.SERIAL);
    return IntStream.of(texts.codes())
        .mapToLong(code -> code == Texts.MISSING ? Keys.MISSING : rankOfCode[code])
        .toArray();
  }
}
