package dev.opflow.data.sql;

import dev.opflow.api.table.Schema;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Hides from DuckDB the columns that a query does not name. It spends about 30 µs on each column of
 * a table, used or not, which for a wide one is more than most queries take.
 */
final class NamedColumns {
  private NamedColumns() {}

  /** Whether the query reads no column but by its name. */
  static boolean areEnoughFor(Syntax query, Set<String> tables) {
    List<Syntax> nodes = query.all();
    Set<String> wholeRows = new HashSet<>(tables);
    nodes.stream()
        .filter(node -> node.is("base_table") && node.has("alias"))
        .forEach(table -> wholeRows.add(table.word("alias")));
    return nodes.stream().noneMatch(node -> readsUnnamed(node, wholeRows));
  }

  /**
   * The tables with just those columns whose names stand anywhere in the query. The first always
   * stays, since DuckDB reads one even to count rows.
   */
  static Map<String, Schema> of(Syntax query, Map<String, Schema> tables) {
    Set<String> words = query.allWords();
    Map<String, Schema> narrowed = new LinkedHashMap<>();
    tables.forEach((name, schema) -> narrowed.put(name, named(schema, words)));
    return narrowed;
  }

  private static Schema named(Schema table, Set<String> words) {
    return table.where(
        column ->
            words.contains(Syntax.fold(column.name()))
                || column.equals(table.columns().getFirst()));
  }

  private static boolean readsUnnamed(Syntax node, Set<String> wholeRows) {
    return node.is("star")
        || node.is("positional_reference")
        || node.is("pivot")
        || node.word("ref_type").equals("natural")
        || (node.is("base_table") && node.has("column_name_alias"))
        || wholeRows.contains(node.is("column_ref") ? node.columnName() : node.word("schema"));
  }
}
