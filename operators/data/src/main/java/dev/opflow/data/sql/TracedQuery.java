package dev.opflow.data.sql;

import dev.opflow.api.table.Schema;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Works out from which input columns each column of a query is computed. Those that only decide
 * which rows are kept, joined or grouped do not count.
 */
final class TracedQuery {
  private TracedQuery() {}

  static TracedTable of(Syntax query, Map<String, Schema> inputs) {
    Map<String, TracedTable> tables = new HashMap<>();
    inputs.forEach((name, schema) -> tables.put(name, TracedTable.of(schema)));
    return of(query, new TracedScope(tables, List.of()));
  }

  static TracedTable of(Syntax query, TracedScope outer) {
    TracedScope scope = withCommonTables(query, outer);
    if (query.is("recursive_cte_node")) {
      return recursive(query, scope);
    } else if (query.is("set_operation_node")) {
      return stacked(query, scope);
    }
    return TracedSelect.of(query.at("select_list"), TracedFrom.of(query.at("from_table"), scope));
  }

  private static TracedScope withCommonTables(Syntax query, TracedScope outer) {
    TracedScope scope = outer;
    for (Syntax entry : query.at("cte_map").at("map").children().toList()) {
      Syntax definition = entry.at("value");
      TracedTable table = of(definition.at("query_node"), scope);
      scope =
          scope.withTable(
              entry.word("key"), table.renamed(definition.texts("aliases")).withDistinctNames());
    }
    return scope;
  }

  private static TracedTable recursive(Syntax query, TracedScope scope) {
    TracedTable table = of(query.at("left"), scope).renamed(query.texts("aliases")).copy();
    table.stack(of(query.at("right"), scope.withTable(query.word("cte_name"), table)));
    return table;
  }

  private static TracedTable stacked(Syntax query, TracedScope scope) {
    List<TracedTable> branches =
        query.at("children").children().map(one -> of(one, scope)).toList();
    TracedTable table = branches.getFirst().copy();
    boolean matchesNames = query.word("setop_type").equals("union_by_name");
    branches.stream().skip(1).forEach(matchesNames ? table::stackByName : table::stack);
    return table;
  }
}
