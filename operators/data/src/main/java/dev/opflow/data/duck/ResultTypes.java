package dev.opflow.data.duck;

import static java.util.stream.Collectors.joining;

import dev.opflow.api.table.Column;
import dev.opflow.api.table.ColumnType;
import dev.opflow.api.table.Schema;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * The columns that a query's result becomes.
 *
 * @param needsCast whether some of DuckDB's types are not those of {@link Sql#type}
 */
record ResultTypes(Schema schema, boolean needsCast) {
  static ResultTypes of(ResultSetMetaData result) throws SQLException {
    Set<String> names = new HashSet<>();
    List<Column> columns = new ArrayList<>();
    boolean needsCast = false;
    for (int place = 1; place <= result.getColumnCount(); place++) {
      String name = Schema.freshName(result.getColumnName(place), names::contains);
      String duckType = result.getColumnTypeName(place);
      ColumnType type = Sql.columnType(duckType);
      names.add(name);
      columns.add(Column.of(name, type));
      needsCast |= !duckType.equals(Sql.type(type));
    }
    return new ResultTypes(Schema.of(columns), needsCast);
  }

  /** The query with each column cast to our type for it. */
  String cast(String query) {
    return IntStream.range(0, schema.columns().size())
        .mapToObj(
            index ->
                "CAST(#%d AS %s)"
                    .formatted(index + 1, Sql.type(schema.columns().get(index).type())))
        .collect(joining(", ", "SELECT ", " FROM (\n" + query + "\n)"));
  }
}
