package dev.opflow.data.sql;

import dev.opflow.api.ProblemException;
import dev.opflow.api.Workers;
import dev.opflow.api.table.Batch;
import dev.opflow.api.table.Column;
import dev.opflow.api.table.ColumnType;
import dev.opflow.api.table.Numbers;
import dev.opflow.api.table.Texts;
import dev.opflow.api.table.Values;
import dev.opflow.data.duck.DuckException;
import dev.opflow.data.keys.Groups;
import dev.opflow.data.shape.Cells;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** Computes a checked expression over some rows, and explains where that fails. */
final class Evaluation {
  private static final Column PLACEHOLDER = Column.of("#", ColumnType.BOOLEAN);

  private Evaluation() {}

  /** The value for each row, of which there is at least one, from a batch of the inputs alone. */
  static Values of(String expression, Batch rows, Workers workers) {
    if (rows.names().isEmpty()) {
      Batch one = Batch.of(1, Map.of(PLACEHOLDER.name(), Cells.missing(PLACEHOLDER.type(), 1)));
      return onEachRow(expression, one, workers).take(new int[rows.rowCount()]);
    } else if (!repeatsItself(rows)) {
      return onEachRow(expression, rows, workers);
    }
    Groups alike = Groups.one(rows.rowCount());
    for (String name : rows.names()) {
      alike = alike.splitBy(rows.values(name));
    }
    return onEachRow(expression, rows.take(alike.firstRows()), workers).take(alike.ids());
  }

  /** DuckDB knows no table without columns. */
  static List<Column> orPlaceholder(List<Column> columns) {
    return columns.isEmpty() ? List.of(PLACEHOLDER) : columns;
  }

  /** Whether all inputs are texts with so few values that most rows must be like an earlier one. */
  private static boolean repeatsItself(Batch rows) {
    double combinations = 1;
    for (String name : rows.names()) {
      combinations *=
          rows.values(name) instanceof Texts texts
              ? texts.dictionary().length + 1
              : rows.rowCount();
    }
    return combinations * 2 < rows.rowCount();
  }

  private static Values onEachRow(String expression, Batch rows, Workers workers) {
    try {
      return withoutInfinities(Evaluator.evaluate(expression, rows, workers));
    } catch (DuckException failure) {
      throw blameRow(expression, rows, workers, failure);
    }
  }

  private static Values withoutInfinities(Values values) {
    if (values instanceof Numbers(double[] fresh)) {
      for (int row = 0; row < fresh.length; row++) {
        if (Double.isInfinite(fresh[row])) {
          fresh[row] = Double.NaN;
        }
      }
    }
    return values;
  }

  /** Halves the rows until only the first one that fails is left. */
  private static ProblemException blameRow(
      String expression, Batch rows, Workers workers, DuckException failure) {
    if (rows.rowCount() == 1) {
      return new ProblemException(
          Expression.SETTING,
          "The expression fails%s. %s To leave such cells empty, put TRY(…) around it."
              .formatted(describe(rows), UserSql.reason(failure)));
    }
    int half = rows.rowCount() / 2;
    for (Batch some : List.of(rows.slice(0, half), rows.slice(half, rows.rowCount()))) {
      try {
        Evaluator.evaluate(expression, some, workers);
      } catch (DuckException narrower) {
        return blameRow(expression, some, workers, narrower);
      }
    }
    return new ProblemException(Expression.SETTING, UserSql.reason(failure));
  }

  private static String describe(Batch row) {
    return row.names().equals(List.of(PLACEHOLDER.name()))
        ? ""
        : row.names().stream()
            .map(name -> Cells.describe(name, row.values(name), 0))
            .collect(Collectors.joining(" and ", " where ", ""));
  }
}
