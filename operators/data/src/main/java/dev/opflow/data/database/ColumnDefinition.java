package dev.opflow.data.database;

import dev.opflow.api.ProblemException;
import dev.opflow.api.table.Column;
import dev.opflow.api.table.ColumnType;
import dev.opflow.api.table.Table;
import dev.opflow.api.table.Texts;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Types;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Chooses the database's type for a new column. */
final class ColumnDefinition {
  private static final int LEAST_TEXT_LENGTH = 255;

  private ColumnDefinition() {}

  static String typeFor(Column column, Table rows, Transaction transaction) throws SQLException {
    if (transaction.engine() == Engine.OTHER) {
      return askDriver(column, rows, transaction);
    }
    boolean isSqlite = transaction.engine() == Engine.SQLITE;
    return switch (column.type()) {
      case INTEGER -> isSqlite ? "INTEGER" : "BIGINT";
      case NUMBER -> isSqlite ? "REAL" : "DOUBLE PRECISION";
      case TEXT, BOOLEAN, DATE, TIMESTAMP -> column.type().name();
    };
  }

  /** JDBC's types for one of ours, best first. */
  private static List<Integer> jdbcTypes(ColumnType type) {
    return switch (type) {
      case INTEGER -> List.of(Types.BIGINT, Types.NUMERIC);
      case NUMBER -> List.of(Types.DOUBLE, Types.FLOAT);
      case TEXT ->
          List.of(Types.NVARCHAR, Types.VARCHAR, Types.LONGNVARCHAR, Types.LONGVARCHAR, Types.CLOB);
      case BOOLEAN -> List.of(Types.BOOLEAN, Types.BIT);
      case DATE -> List.of(Types.DATE);
      case TIMESTAMP -> List.of(Types.TIMESTAMP);
    };
  }

  /** A driver lists its closest type first for each of JDBC's. */
  private static String askDriver(Column column, Table rows, Transaction transaction)
      throws SQLException {
    int length =
        column.type() == ColumnType.TEXT
            ? Math.max(LEAST_TEXT_LENGTH, longestText(column, rows))
            : 0;
    Map<Integer, String> names = new HashMap<>();
    try (ResultSet types = transaction.connection().getMetaData().getTypeInfo()) {
      while (types.next()) {
        int type = types.getInt("DATA_TYPE");
        String name = types.getString("TYPE_NAME");
        if (types.getLong("PRECISION") >= length) {
          names.putIfAbsent(
              type,
              type == Types.VARCHAR || type == Types.NVARCHAR
                  ? "%s(%d)".formatted(name, length)
                  : name);
        }
      }
    }
    return jdbcTypes(column.type()).stream()
        .filter(names::containsKey)
        .findFirst()
        .map(names::get)
        .orElseThrow(
            () ->
                new ProblemException(
                    "The database has no type for the column \"%s\", which is of the type %s. Convert the column, or create the table yourself and add the rows to it."
                        .formatted(column.name(), column.type())));
  }

  private static int longestText(Column column, Table rows) {
    return rows.fold(
        batch ->
            Stream.of(((Texts) batch.values(column.name())).dictionary())
                .mapToInt(String::length)
                .max()
                .orElse(0),
        Math::max);
  }
}
