package dev.opflow.data.sql;

import dev.opflow.api.table.Batch;
import dev.opflow.api.table.Column;
import dev.opflow.api.table.ColumnType;
import dev.opflow.api.table.Longs;
import dev.opflow.api.table.Numbers;
import dev.opflow.api.table.Texts;
import dev.opflow.api.table.Values;
import dev.opflow.data.duck.Sql;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.StringJoiner;

/**
 * Hands DuckDB a single row as parameters. It plans a query over a loan anew for each run, which
 * takes five times as long as the run. So it does for a null parameter, hence a flag for each gap.
 */
final class OneRow {
  private OneRow() {}

  /** What stands for the row after {@code FROM}. */
  static String source(List<Column> columns) {
    StringJoiner cells = new StringJoiner(", ", "(SELECT ", ")");
    for (Column column : columns) {
      cells.add(
          "CASE WHEN ?::BOOLEAN THEN %s END AS %s"
              .formatted(cell(column.type()), Sql.identifier(column.name())));
    }
    return cells.toString();
  }

  /** The values for the parameters of {@link #source}. */
  static List<Object> parameters(Batch row) {
    List<Object> parameters = new ArrayList<>();
    for (String name : row.names()) {
      parameters.add(!row.values(name).isMissing(0));
      parameters.add(parameter(row.values(name)));
    }
    return parameters;
  }

  /** Times go as numbers, which no time zone or calendar can move. */
  private static String cell(ColumnType type) {
    return switch (type) {
      case DATE -> "make_date(?::BIGINT::INTEGER)";
      case TIMESTAMP -> "make_timestamp(?::BIGINT)";
      case BOOLEAN -> "?::BIGINT <> 0";
      case INTEGER, NUMBER, TEXT -> "?::" + Sql.type(type);
    };
  }

  private static Object parameter(Values cell) {
    return switch (cell) {
      case Numbers(double[] numbers) -> numbers[0];
      case Longs(_, long[] longs) -> longs[0];
      case Texts texts -> Objects.requireNonNullElse(texts.text(0), "");
    };
  }
}
