package dev.opflow.data.sql;

import dev.opflow.api.Port;
import dev.opflow.api.python.Call;
import dev.opflow.api.python.Code;
import dev.opflow.api.python.PythonExports;
import dev.opflow.api.python.PythonNode;
import dev.opflow.api.table.Column;
import dev.opflow.api.table.Role;
import dev.opflow.api.table.Schema;
import dev.opflow.data.python.PythonTypes;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Formulas and queries, which DuckDB runs in Python too. */
public final class PythonSql {
  private PythonSql() {}

  /** Names the operators. */
  public static void addTo(PythonExports.Registry registry) {
    registry.operator(Formula.class, PythonSql::formula);
    registry.operator(SqlQuery.class, PythonSql::query);
  }

  /** An expression's value for each row of a table. */
  public static Code cells(String sql, Code table, Schema schema) {
    List<Column> read =
        Expression.compile(sql, schema).stream()
            .flatMap(known -> known.inputs().stream())
            .map(schema::column)
            .toList();
    return Code.of("evaluate_sql(%s, %s)", PythonTypes.exact(table, read), sql);
  }

  private static void formula(Formula.Settings settings, PythonNode node) {
    node.function(
        List.of(
            Code.of(
                "table[%s] = %s",
                settings.column(), cells(settings.expression(), Code.of("table"), node.schema()))));
  }

  private static void query(SqlQuery.Settings settings, PythonNode node) {
    Syntax syntax = Syntax.parse("", settings.sql(), "");
    Set<String> mentioned = syntax.mentionedNames();
    Optional<Column> part = node.outputSchema().find(Role.PART);
    Call call =
        part.map(mark -> Call.of("run_sql_on_parts", settings.query(), mark))
            .orElse(Call.of("run_sql", settings.query()));
    for (Port port : new SqlQuery().inputs()) {
      Port.OfTable tables = (Port.OfTable) port;
      for (Schema schema : node.schemas(tables)) {
        List<Column> read =
            schema.where(column -> mentioned.contains(Syntax.fold(column.name()))).columns();
        call =
            call.with(
                port.equals(Port.TABLE) ? BoundQuery.INPUT : port.name(),
                PythonTypes.exact(node.tables(tables).getFirst(), read));
      }
    }
    if (syntax.all().stream()
        .anyMatch(one -> one.has("sample") || one.word("function_name").equals("random"))) {
      node.differs("The query draws other random numbers, and new ones in each run.");
    }
    node.code("%s = %s", node.output(), call);
  }
}
