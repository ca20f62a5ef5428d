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
import dev.opflow.data.duck.Loan;
import dev.opflow.data.duck.Session;
import dev.opflow.data.shape.Cells;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;

/** Has DuckDB compute a checked expression over some rows. */
final class Evaluation {
  private static final Column PLACEHOLDER = Column.of("#", ColumnType.BOOLEAN);

  private Evaluation() {}

  /** The value for each row, of which there is at least one, from a batch of the inputs alone. */
  static Values of(String expression, Batch rows, Workers workers) {
    if (rows.names().isEmpty()) {
      Batch one = Batch.of(1, Map.of(PLACEHOLDER.name(), Cells.missing(PLACEHOLDER.type(), 1)));
      return of(expression, one, workers).take(new int[rows.rowCount()]);
    }
    String first = rows.names().getFirst();
    if (rows.names().size() == 1
        && rows.values(first) instanceof Texts texts
        && texts.dictionary().length * 2 < texts.size()) {
      return oncePerText(expression, first, texts, workers);
    }
    List<Column> columns =
        rows.names().stream().map(name -> Column.of(name, rows.values(name).type())).toList();
    try (Loan loan = Loan.of(columns);
        Session session = Sandbox.DUCK.connect(workers)) {
      Function<Batch, Values> compute =
          batch -> {
            loan.offer(List.of(batch));
            Batch result = Batch.concat(session.query(query(expression, loan)).batches());
            return result.values(result.names().getFirst());
          };
      try {
        return withoutInfinities(compute.apply(rows));
      } catch (DuckException failure) {
        throw blameRow(rows, compute, failure);
      }
    }
  }

  static String query(String expression, Loan loan) {
    return "SELECT (%s\n) FROM %s AS \"#rows\"".formatted(expression, loan.source());
  }

  /** DuckDB knows no table without columns. */
  static List<Column> orPlaceholder(List<Column> columns) {
    return columns.isEmpty() ? List.of(PLACEHOLDER) : columns;
  }

  private static Values oncePerText(String expression, String name, Texts texts, Workers workers) {
    int[] placeOfCode = new int[texts.dictionary().length + 1];
    Arrays.fill(placeOfCode, -1);
    int[] firstRows = new int[placeOfCode.length];
    int[] places = new int[texts.size()];
    int distinct = 0;
    for (int row = 0; row < places.length; row++) {
      int code = texts.codes()[row] - Texts.MISSING;
      if (placeOfCode[code] < 0) {
        firstRows[distinct] = row;
        placeOfCode[code] = distinct++;
      }
      places[row] = placeOfCode[code];
    }
    Batch each = Batch.of(distinct, Map.of(name, texts.take(Arrays.copyOf(firstRows, distinct))));
    return of(expression, each, workers).take(places);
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
      Batch rows, Function<Batch, Values> compute, DuckException failure) {
    if (rows.rowCount() == 1) {
      return new ProblemException(
          Expression.SETTING,
          "The expression fails%s. %s To leave such cells empty, put TRY(…) around it."
              .formatted(describe(rows), UserSql.reason(failure)));
    }
    int half = rows.rowCount() / 2;
    for (Batch some : List.of(rows.slice(0, half), rows.slice(half, rows.rowCount()))) {
      try {
        Values _ = compute.apply(some);
      } catch (DuckException narrower) {
        return blameRow(some, compute, narrower);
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
