package dev.opflow.data.duck;

import dev.opflow.api.table.ColumnType;
import java.util.regex.Pattern;

/** Spells names, values and types in DuckDB's SQL. */
public final class Sql {
  private static final Pattern DECIMAL = Pattern.compile("DECIMAL\\([\\d, ]+\\)");
  private static final Pattern TIMESTAMP = Pattern.compile("TIMESTAMP[\\w ]*");

  private Sql() {}

  /** A quoted name. Even so, DuckDB takes names that differ only in case for the same. */
  public static String identifier(String name) {
    return '"' + name.replace("\"", "\"\"") + '"';
  }

  /** An expression for exactly this text. */
  public static String literal(String text) {
    String quoted = "'" + text.replace("'", "''") + "'";
    return text.contains("\0") ? "(" + quoted.replace("\0", "' || chr(0) || '") + ")" : quoted;
  }

  /** The type that holds a column's cells. */
  public static String type(ColumnType type) {
    return switch (type) {
      case INTEGER -> "BIGINT";
      case NUMBER -> "DOUBLE";
      case TEXT -> "VARCHAR";
      case BOOLEAN -> "BOOLEAN";
      case DATE -> "DATE";
      case TIMESTAMP -> "TIMESTAMP";
    };
  }

  /** The column type for one of DuckDB's, by name. What has no counterpart becomes text. */
  public static ColumnType columnType(String duckType) {
    return switch (duckType) {
      case "TINYINT", "SMALLINT", "INTEGER", "BIGINT", "HUGEINT" -> ColumnType.INTEGER;
      case "UTINYINT", "USMALLINT", "UINTEGER", "UBIGINT", "UHUGEINT" -> ColumnType.INTEGER;
      case "FLOAT", "DOUBLE" -> ColumnType.NUMBER;
      case "BOOLEAN" -> ColumnType.BOOLEAN;
      case "DATE" -> ColumnType.DATE;
      case String name when DECIMAL.matcher(name).matches() -> ColumnType.NUMBER;
      case String name when TIMESTAMP.matcher(name).matches() -> ColumnType.TIMESTAMP;
      default -> ColumnType.TEXT;
    };
  }
}
