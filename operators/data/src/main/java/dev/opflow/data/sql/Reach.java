package dev.opflow.data.sql;

import dev.opflow.api.ProblemException;
import dev.opflow.api.table.Schema;
import dev.opflow.api.view.Wording;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Refuses a query that reads anything but its input tables. */
final class Reach {
  /** These make rows from their arguments alone. */
  private static final Set<String> GENERATORS =
      Set.of("range", "generate_series", "unnest", "json_each", "json_tree");

  private final UserSql sql;
  private final List<String> inputs;

  private Reach(UserSql sql, List<String> inputs) {
    this.sql = sql;
    this.inputs = inputs;
  }

  /** The query's syntax, if it keeps to these tables. */
  static Syntax checked(UserSql sql, Map<String, Schema> inputs) {
    Syntax query = Syntax.parse("", sql, "");
    new Reach(sql, List.copyOf(inputs.keySet())).check(query, inputs.keySet());
    Set<String> columns = new HashSet<>();
    inputs.values().forEach(schema -> columns.addAll(SqlNames.folded(schema)));
    query
        .firstUnsteady(columns::contains, Set.of("random"))
        .ifPresent(
            name -> {
              throw sql.problem(
                  "A query must always give the same result for the same tables, and with %s it would not. Write a fixed value instead, such as DATE '2030-12-31'."
                      .formatted(name));
            });
    return query;
  }

  /** A name from WITH counts only after its definition: before that it could name a system view. */
  private void check(Syntax node, Set<String> outerTables) {
    Set<String> tables = new HashSet<>(outerTables);
    for (Syntax definition : node.at("cte_map").at("map").children().toList()) {
      check(definition.at("value"), tables);
      tables.add(definition.word("key"));
    }
    checkSource(node, tables);
    for (Map.Entry<String, Syntax> field : node.fields()) {
      if (node.is("recursive_cte_node") && field.getKey().equals("right")) {
        tables.add(node.word("cte_name"));
      }
      if (!field.getKey().equals("cte_map")) {
        check(field.getValue(), tables);
      }
    }
  }

  private void checkSource(Syntax node, Set<String> tables) {
    if (node.is("base_table")) {
      boolean qualified = node.at("qualified_name").at("path").tree().size() > 1;
      if (qualified || !tables.contains(node.word("table_name"))) {
        throw refuse("There is no table \"%s\"".formatted(node.word("table_name")));
      }
    } else if (node.is("table_function")) {
      String function = node.at("function").word("function_name");
      if (!GENERATORS.contains(function)) {
        throw refuse("%s() is not available".formatted(function));
      }
    } else if (node.is("show_ref") && !node.has("query")) {
      throw refuse("SHOW is not available");
    } else if (node.is("parameter")) {
      throw sql.problem("A query takes no parameters. Write the value in place of the ? or $.");
    }
  }

  private ProblemException refuse(String what) {
    return sql.problem(
        "%s. A query reads only the tables wired to it, here %s."
            .formatted(what, Wording.some(inputs)));
  }
}
