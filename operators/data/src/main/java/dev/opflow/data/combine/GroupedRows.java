package dev.opflow.data.combine;

import dev.opflow.api.Workers;
import dev.opflow.api.table.Batch;
import dev.opflow.api.table.Column;
import dev.opflow.api.table.Ordering;
import dev.opflow.api.table.Part;
import dev.opflow.api.table.Role;
import dev.opflow.api.table.Schema;
import dev.opflow.api.table.Table;
import dev.opflow.api.table.Texts;
import dev.opflow.api.table.Values;
import dev.opflow.data.keys.Gather;
import dev.opflow.data.keys.Groups;
import dev.opflow.data.keys.SortKeys;
import dev.opflow.data.shape.Origins;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A table's groups as the rows of a result, sorted by their keys.
 *
 * @param order the group in each row of the result
 * @param keys the cells of the key columns, in that order
 */
record GroupedRows(Groups groups, int[] order, Batch keys) {
  static GroupedRows of(Table table, List<Column> columns, Workers workers) {
    if (columns.isEmpty()) {
      // Even no rows have a count.
      Groups all = new Groups(new int[Math.toIntExact(table.rowCount())], new int[1]);
      return new GroupedRows(all, new int[1], Batch.ofRows(1));
    }
    Groups groups = Groups.of(table, columns, workers);
    Batch firsts = Gather.whole(table.withSchema(Schema.of(columns)), groups.firstRows(), workers);
    List<long[]> keys =
        workers.map(columns, column -> sortKeys(column, firsts.values(column.name()), workers));
    int[] order = Ordering.of(groups.count(), keys, workers);
    return new GroupedRows(groups, order, firsts.take(order));
  }

  /** The key columns as they stand in the result. */
  static List<Column> sources(Schema input, List<Column> columns) {
    Origins origins = new Origins(input);
    return columns.stream().map(origins::asSource).toList();
  }

  private static long[] sortKeys(Column column, Values values, Workers workers) {
    if (column.role() != Role.PART) {
      return SortKeys.of(values, false, workers);
    }
    List<String> parts = Stream.of(Part.values()).map(Part::toString).toList();
    return IntStream.of(Texts.from(values).lookUp(parts::indexOf)).asLongStream().toArray();
  }
}
