package dev.opflow.data.sql;

import dev.opflow.api.Workers;
import dev.opflow.api.table.Batch;
import dev.opflow.api.table.Column;
import dev.opflow.api.table.ColumnType;
import dev.opflow.api.table.Longs;
import dev.opflow.api.table.Schema;
import dev.opflow.api.table.Table;
import dev.opflow.data.keys.Gather;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Spares the columns that a {@code SELECT *} only passes on their way through DuckDB. The table is
 * lent with a further column of row numbers, which the star brings back in their place.
 */
final class RowNumbers {
  static final Column COLUMN = Column.of("#row", ColumnType.INTEGER);

  private RowNumbers() {}

  /** Whether a query that passes columns on would give the same rows with one more among them. */
  static boolean areEnoughFor(Syntax query, Schema input) {
    List<Syntax> nodes = query.all();
    List<Syntax> stars = nodes.stream().filter(node -> node.is("star")).toList();
    boolean hasOnePlainStar =
        stars.size() == 1
            && !stars.getFirst().word("columns").equals("true")
            && query.at("select_list").children().anyMatch(stars.getFirst()::equals);
    Set<String> wholeRow = Set.of(query.at("from_table").word("table_name"), "#row");
    return hasOnePlainStar
        && !SqlNames.folded(input).contains(COLUMN.name())
        && nodes.stream().noneMatch(node -> node.word("alias").equals(COLUMN.name()))
        && !query.at("from_table").has("alias")
        && Collections.disjoint(query.mentionedNames(), wholeRow)
        && !query.has("group_expressions")
        && query.word("aggregate_handling").equals("standard_handling")
        && nodes.stream().noneMatch(node -> node.is("subquery") || node.is("positional_reference"))
        && query.at("modifiers").children().allMatch(RowNumbers::ignoresFurtherColumns);
  }

  /** The batches with the number of each row. */
  static List<Batch> add(List<Batch> batches, Workers workers) {
    int[] bounds = Gather.bounds(batches);
    return workers.map(
        IntStream.range(0, batches.size()).boxed().toList(),
        index -> {
          int start = bounds[index];
          long[] numbers = new long[batches.get(index).rowCount()];
          for (int row = 0; row < numbers.length; row++) {
            numbers[row] = (long) start + row;
          }
          return batches.get(index).with(COLUMN.name(), Longs.of(numbers));
        });
  }

  /** A result with the cells of the table's rows beside their numbers. */
  static List<Batch> resolve(List<Batch> result, Table passedOn, Workers workers) {
    if (result.isEmpty()) {
      return result;
    }
    Batch computed = Batch.concat(result);
    long[] numbers = ((Longs) computed.values(COLUMN.name())).longs();
    int[] rows = new int[numbers.length];
    for (int index = 0; index < rows.length; index++) {
      rows[index] = (int) numbers[index];
    }
    List<Batch> batches = new ArrayList<>();
    int start = 0;
    for (Batch gathered : Gather.rows(passedOn, rows, workers)) {
      Batch own = computed.without(COLUMN.reference()).slice(start, start + gathered.rowCount());
      batches.add(
          gathered.with(own.names().stream().collect(Collectors.toMap(name -> name, own::values))));
      start += gathered.rowCount();
    }
    return batches;
  }

  /** DISTINCT compares all columns, and ORDER BY 2 counts them. */
  private static boolean ignoresFurtherColumns(Syntax modifier) {
    return modifier.is("limit_modifier")
        || (modifier.is("order_modifier")
            && modifier
                .at("orders")
                .children()
                .allMatch(
                    order ->
                        order.at("expression").is("column_ref")
                            || order.at("expression").is("function")));
  }
}
