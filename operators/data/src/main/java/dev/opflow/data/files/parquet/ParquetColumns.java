package dev.opflow.data.files.parquet;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import dev.opflow.api.table.Batch;
import dev.opflow.api.table.Column;
import dev.opflow.api.table.ColumnType;
import dev.opflow.api.table.Schema;
import dev.opflow.data.duck.DuckException;
import dev.opflow.data.duck.Sql;
import dev.opflow.data.files.cells.Inferences;
import dev.opflow.data.files.cells.Limits;
import dev.opflow.data.files.cells.Visit;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * The columns of like Parquet files. A type that we lack is read as text.
 *
 * @param storedTypes DuckDB's type for each, when all the files are read together
 */
public record ParquetColumns(Schema schema, Map<String, String> storedTypes) {
  private static final Pattern MAY_BE_TOO_LONG =
      Pattern.compile("UBIGINT|U?HUGEINT|DECIMAL\\(\\d+, ?0\\)");

  /** The columns that these files have together. */
  public static ParquetColumns of(List<Visit> visits) {
    Map<String, String> stored = storedTypes(visits);
    try {
      Footers footers = new Footers(visits);
      Set<String> tooLong = tooLong(mayBeTooLong(stored, footers), visits);
      List<Column> columns = new ArrayList<>();
      stored.forEach(
          (name, type) ->
              columns.add(
                  Column.of(name, tooLong.contains(name) ? ColumnType.TEXT : ourType(type))));
      Schema schema = Schema.of(columns);
      footers.noticeRenamed(schema, visits.getFirst().inferences());
      return new ParquetColumns(schema, stored);
    } catch (DuckException failure) {
      throw ParquetSql.explain(failure, visits);
    }
  }

  /** The names of one file's columns. */
  public static List<String> names(Visit visit) {
    return List.copyOf(storedTypes(List.of(visit)).keySet());
  }

  /** What a query selects to have some columns in our types. A needless cast takes time to plan. */
  String selection(Schema wanted) {
    return wanted.columns().stream()
        .map(
            column ->
                Sql.type(column.type()).equals(storedTypes.get(column.name()))
                    ? Sql.identifier(column.name())
                    : ParquetSql.cast(column.name(), Sql.type(column.type())))
        .collect(joining(", "));
  }

  /** What a query of one file selects to have the types that all files have together. */
  String selectionAsStored() {
    return storedTypes.entrySet().stream()
        .map(column -> ParquetSql.cast(column.getKey(), column.getValue()))
        .collect(joining(", "));
  }

  private static Map<String, String> storedTypes(List<Visit> visits) {
    Batch described = describe(visits);
    if (described.rowCount() > Limits.COLUMNS) {
      throw Limits.tooManyColumns(Inferences.quote(visits.getFirst().name()));
    }
    Map<String, String> types = new LinkedHashMap<>();
    for (int row = 0; row < described.rowCount(); row++) {
      types.put(
          requireNonNull(described.values("column_name").text(row)),
          requireNonNull(described.values("column_type").text(row)));
    }
    return types;
  }

  private static Batch describe(List<Visit> visits) {
    try {
      return query(
          "SELECT column_name, column_type FROM (DESCRIBE %s)".formatted(rowsOf(visits)), visits);
    } catch (DuckException failure) {
      throw ParquetSql.explain(failure, visits);
    }
  }

  private static ColumnType ourType(String stored) {
    return MAY_BE_TOO_LONG.matcher(stored).matches() ? ColumnType.INTEGER : Sql.columnType(stored);
  }

  private static List<String> mayBeTooLong(Map<String, String> stored, Footers footers) {
    return stored.entrySet().stream()
        .filter(
            column ->
                MAY_BE_TOO_LONG.matcher(column.getValue()).matches()
                    || (column.getValue().equals("BIGINT") && footers.showLeastInteger()))
        .map(Map.Entry::getKey)
        .toList();
  }

  /** Those of some columns that hold an integer too long to be exact. */
  private static Set<String> tooLong(List<String> names, List<Visit> visits) {
    if (names.isEmpty()) {
      return Set.of();
    }
    String tests =
        names.stream()
            .map(Sql::identifier)
            .map(
                name ->
                    "count_if(%1$s NOT BETWEEN -%2$d AND %2$d) > 0 AS %1$s"
                        .formatted(name, Long.MAX_VALUE))
            .collect(joining(", "));
    Batch answers = query("SELECT %s %s".formatted(tests, rowsOf(visits)), visits);
    return names.stream()
        .filter(name -> "true".equals(answers.values(name).text(0)))
        .collect(toSet());
  }

  private static String rowsOf(List<Visit> visits) {
    return ParquetSql.rowsOf(visits.stream().map(Visit::file));
  }

  private static Batch query(String sql, List<Visit> visits) {
    return ParquetSql.query(sql, visits.getFirst().workers());
  }
}
