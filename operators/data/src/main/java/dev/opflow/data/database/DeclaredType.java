package dev.opflow.data.database;

import dev.opflow.api.table.ColumnType;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Types;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.Locale;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A column's type as the database states it. Its values may need a wider one, and in SQLite they
 * may be of any type at all.
 *
 * @param name the database's own name for it
 * @param nearest our type for it
 */
record DeclaredType(String name, ColumnType nearest, Getter getter) {
  /** Gives a cell as a number, a Boolean, a date, a time, bytes, text or null. */
  interface Getter {
    @Nullable Object get(ResultSet row, int place) throws SQLException;
  }

  static DeclaredType of(ResultSetMetaData about, int place, Engine engine) throws SQLException {
    String name = Objects.toString(about.getColumnTypeName(place), "").toLowerCase(Locale.ROOT);
    if (engine == Engine.SQLITE) {
      return new DeclaredType(name, ofSqlite(name), ResultSet::getObject);
    }
    // PostgreSQL's driver passes off the first as a plain timestamp, and the second as a number.
    int type =
        switch (name) {
          case "timestamptz" -> Types.TIMESTAMP_WITH_TIMEZONE;
          case "money" -> engine == Engine.POSTGRESQL ? Types.OTHER : about.getColumnType(place);
          default -> about.getColumnType(place);
        };
    return switch (type) {
      case Types.TINYINT, Types.SMALLINT, Types.INTEGER, Types.BIGINT ->
          new DeclaredType(name, ColumnType.INTEGER, ResultSet::getObject);
      case Types.REAL, Types.FLOAT, Types.DOUBLE ->
          new DeclaredType(name, ColumnType.NUMBER, ResultSet::getObject);
      case Types.NUMERIC, Types.DECIMAL ->
          new DeclaredType(
              name,
              about.getScale(place) > 0 ? ColumnType.NUMBER : ColumnType.INTEGER,
              ResultSet::getObject);
      case Types.BOOLEAN, Types.BIT ->
          new DeclaredType(name, ColumnType.BOOLEAN, ResultSet::getObject);
      case Types.DATE ->
          new DeclaredType(name, ColumnType.DATE, (row, at) -> row.getObject(at, LocalDate.class));
      case Types.TIMESTAMP ->
          new DeclaredType(
              name, ColumnType.TIMESTAMP, (row, at) -> row.getObject(at, LocalDateTime.class));
      case Types.TIMESTAMP_WITH_TIMEZONE ->
          new DeclaredType(name, ColumnType.TIMESTAMP, DeclaredType::inUtc);
      case Types.BINARY, Types.VARBINARY, Types.LONGVARBINARY, Types.BLOB ->
          new DeclaredType(
              name,
              ColumnType.TEXT,
              name.equals("uuid") ? ResultSet::getString : ResultSet::getBytes);
      default -> new DeclaredType(name, ColumnType.TEXT, ResultSet::getString);
    };
  }

  /** SQLite goes by pieces of the name. It keeps dates as text, and truth values as 0 and 1. */
  private static ColumnType ofSqlite(String name) {
    if (name.startsWith("bool")) {
      return ColumnType.BOOLEAN;
    } else if (name.matches("date|datetime|timestamp")) {
      return name.equals("date") ? ColumnType.DATE : ColumnType.TIMESTAMP;
    } else if (name.matches(".*(int|numeric|decimal).*")) {
      return ColumnType.INTEGER;
    }
    return name.matches(".*(real|floa|doub).*") ? ColumnType.NUMBER : ColumnType.TEXT;
  }

  private static @Nullable Object inUtc(ResultSet row, int place) throws SQLException {
    OffsetDateTime time = row.getObject(place, OffsetDateTime.class);
    if (time == null) {
      return null;
    }
    boolean isInfinite = time.equals(OffsetDateTime.MAX) || time.equals(OffsetDateTime.MIN);
    return (isInfinite ? time : time.withOffsetSameInstant(ZoneOffset.UTC)).toLocalDateTime();
  }
}
