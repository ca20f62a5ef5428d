package dev.opflow.data.database;

import static java.util.Objects.requireNonNull;

import dev.opflow.api.ProblemException;
import dev.opflow.api.table.Column;
import dev.opflow.api.table.ColumnType;
import dev.opflow.api.table.Longs;
import dev.opflow.api.table.Numbers;
import dev.opflow.api.table.Schema;
import dev.opflow.api.table.Texts;
import dev.opflow.api.table.Values;
import dev.opflow.api.view.Wording;
import dev.opflow.data.shape.Cells;
import java.math.BigDecimal;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Types;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.IntPredicate;

/**
 * The database's column for one of ours. Databases round and cut without a word, so each value is
 * checked against it first.
 *
 * @param decimals the digits that it keeps after the point, of a number or of seconds
 */
record TargetColumn(Column source, String name, int jdbcType, String typeName, int decimals) {
  private static final int ANY_DECIMALS = Integer.MAX_VALUE;
  private static final int MICRO_DIGITS = 6;

  /**
   * The namesake of each of our columns; where there is none, the one that differs only in case.
   */
  static List<TargetColumn> match(Schema ours, ResultSetMetaData theirs, Engine engine)
      throws SQLException {
    Map<String, Integer> exact = new LinkedHashMap<>();
    Map<String, Integer> alike = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    for (int place = 1; place <= theirs.getColumnCount(); place++) {
      exact.put(theirs.getColumnName(place), place);
      alike.putIfAbsent(theirs.getColumnName(place), place);
    }
    List<String> absent = ours.names().stream().filter(name -> !alike.containsKey(name)).toList();
    if (!absent.isEmpty()) {
      throw new ProblemException(
          "The database's table has no column for %s. Remove or rename such columns first, or replace the whole table."
              .formatted(Wording.some(absent)));
    }
    Set<Integer> used = new HashSet<>();
    List<TargetColumn> columns = new ArrayList<>();
    for (Column column : ours.columns()) {
      int place = requireNonNull(exact.getOrDefault(column.name(), alike.get(column.name())));
      if (!used.add(place)) {
        throw new ProblemException(
            "Two columns would be written to \"%s\", since the database ignores case. Rename one first."
                .formatted(theirs.getColumnName(place)));
      }
      columns.add(of(column, theirs, place, engine));
    }
    return columns;
  }

  boolean isDecimal() {
    return jdbcType == Types.NUMERIC || jdbcType == Types.DECIMAL;
  }

  /** Throws if the database would keep any of these cells as another value. */
  void check(Values cells) {
    IntPredicate changes = changes(cells);
    for (int row = 0; row < cells.size(); row++) {
      if (changes.test(row) && !cells.isMissing(row)) {
        throw new ProblemException(
            "In one row %s, which would not stay the same in the database's column of the type %s. Round or convert the column first. Nothing was written."
                .formatted(Cells.describe(source.name(), cells, row), typeName));
      }
    }
  }

  private static TargetColumn of(Column source, ResultSetMetaData theirs, int place, Engine engine)
      throws SQLException {
    DeclaredType declared = DeclaredType.of(theirs, place, engine);
    String name = theirs.getColumnName(place);
    if (engine == Engine.SQLITE) {
      // It keeps any value in any column, but makes a number of what it can in a numeric one.
      int type =
          declared.nearest() == ColumnType.NUMBER
              ? Types.DOUBLE
              : declared.name().matches(".*(int|numeric|decimal).*") ? Types.BIGINT : Types.OTHER;
      return new TargetColumn(source, name, type, declared.name(), ANY_DECIMALS);
    }
    boolean unlimited =
        theirs.getPrecision(place) == 0 && theirs.getColumnType(place) == Types.NUMERIC;
    return new TargetColumn(
        source,
        name,
        theirs.getColumnType(place),
        declared.name(),
        unlimited ? ANY_DECIMALS : theirs.getScale(place));
  }

  private IntPredicate changes(Values cells) {
    if (cells instanceof Longs(ColumnType type, long[] micros) && type == ColumnType.TIMESTAMP) {
      long unit =
          switch (jdbcType) {
            case Types.DATE -> Longs.MICROS_PER_DAY;
            case Types.TIMESTAMP, Types.TIMESTAMP_WITH_TIMEZONE ->
                Math.powExact(10L, Math.max(0, MICRO_DIGITS - decimals));
            default -> 1;
          };
      return row -> micros[row] % unit != 0;
    }
    return switch (jdbcType) {
      case Types.TINYINT,
          Types.SMALLINT,
          Types.INTEGER,
          Types.BIGINT,
          Types.NUMERIC,
          Types.DECIMAL ->
          changesAsDecimal(cells);
      case Types.FLOAT, Types.DOUBLE -> changesAsDouble(cells);
      case Types.REAL ->
          cells.type().isNumeric() ? changesAsFloat(cells.numbers()) : changesAsDouble(cells);
      default -> _ -> false;
    };
  }

  private IntPredicate changesAsDecimal(Values cells) {
    if (cells instanceof Numbers(double[] numbers) && decimals != ANY_DECIMALS) {
      return row ->
          Double.isFinite(numbers[row])
              && BigDecimal.valueOf(numbers[row]).stripTrailingZeros().scale() > decimals;
    }
    return _ -> cells instanceof Texts;
  }

  private static IntPredicate changesAsDouble(Values cells) {
    return cells instanceof Longs(_, long[] longs)
        ? row -> Math.abs(longs[row]) > Cells.MAX_EXACT
        : _ -> cells instanceof Texts;
  }

  private static IntPredicate changesAsFloat(double[] numbers) {
    return row -> Double.parseDouble(Float.toString((float) numbers[row])) != numbers[row];
  }
}
