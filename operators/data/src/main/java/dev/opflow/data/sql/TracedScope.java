package dev.opflow.data.sql;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * What the names at one point of a query stand for.
 *
 * @param tables the inputs and the tables from WITH
 * @param visible the tables whose columns an expression can name, also those of outer queries
 */
record TracedScope(Map<String, TracedTable> tables, List<Aliased> visible) {
  /** A table under the name by which a query refers to it, which may be empty. */
  record Aliased(String alias, TracedTable table) {}

  TracedScope withTable(String name, TracedTable table) {
    Map<String, TracedTable> more = new HashMap<>(tables);
    more.put(name, table);
    return new TracedScope(more, visible);
  }

  TracedScope seeing(List<Aliased> more) {
    return new TracedScope(tables, Stream.concat(visible.stream(), more.stream()).toList());
  }

  /** What a reference such as {@code price}, {@code sales.price} or {@code sales} stands for. */
  List<Trace> find(List<String> path) {
    List<Trace> named =
        visibleTables().flatMap(one -> one.named(path.getFirst()).stream()).toList();
    for (int step = 0; step < path.size(); step++) {
      List<TracedTable> aliased = aliased(path.get(step));
      if (!aliased.isEmpty()) {
        List<String> rest = path.subList(step, path.size());
        return Stream.concat(named.stream(), aliased.stream().flatMap(one -> within(one, rest)))
            .toList();
      }
    }
    return named.isEmpty()
        ? visibleTables().flatMap(one -> one.unnamed().stream()).toList()
        : named;
  }

  /** The columns of a name in any table, whether it is visible or not. */
  Stream<Trace> anyNamed(String key) {
    return Stream.concat(tables.values().stream(), visibleTables())
        .flatMap(table -> table.named(key).stream());
  }

  List<TracedTable> aliased(String alias) {
    return visible.stream().filter(one -> one.alias.equals(alias)).map(Aliased::table).toList();
  }

  private Stream<TracedTable> visibleTables() {
    return visible.stream().map(Aliased::table);
  }

  /** A table's name alone is its whole row, unless it has a column of that name. */
  private static Stream<Trace> within(TracedTable table, List<String> path) {
    boolean isWholeRow = path.size() == 1 && table.named(path.getFirst()).isEmpty();
    String column = path.get(Math.min(1, path.size() - 1));
    return (isWholeRow ? table.columns() : table.find(column)).stream();
  }
}
