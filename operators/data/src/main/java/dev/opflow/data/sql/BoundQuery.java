package dev.opflow.data.sql;

import static java.util.Objects.requireNonNull;

import dev.opflow.api.Workers;
import dev.opflow.api.table.Batch;
import dev.opflow.api.table.Column;
import dev.opflow.api.table.Schema;
import dev.opflow.api.table.Table;
import dev.opflow.data.duck.DuckException;
import dev.opflow.data.duck.Loan;
import dev.opflow.data.duck.Session;
import dev.opflow.data.duck.Sql;
import dev.opflow.data.shape.Capacity;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.stream.Collectors;

/** A query that has passed {@link Reach}, in a session that sees its input tables and no others. */
final class BoundQuery implements AutoCloseable {
  /** The name of the first table. */
  static final String INPUT = "input";

  private static final String RESULT = "opflow_result";
  private static final Remembered<Question, Schema> DESCRIBED = new Remembered<>();

  private final UserSql sql;
  private final Workers workers;
  private final Map<String, Loan> loans = new LinkedHashMap<>();
  private final Session session;

  private record Question(String query, Map<String, Schema> inputs) {}

  private BoundQuery(UserSql sql, Workers workers) {
    this.sql = sql;
    this.workers = workers;
    this.session = Sandbox.DUCK.connect(workers);
  }

  /** The columns that the query gives for tables of these names and schemas. */
  static Schema describe(UserSql sql, Syntax syntax, Map<String, Schema> inputs) {
    if (NamedColumns.areEnoughFor(syntax, inputs.keySet())) {
      try {
        return describe(sql, NamedColumns.of(syntax, inputs));
      } catch (DuckException _) {
        // A misspelt name is best refused among all columns, one of which is the nearest.
      }
    }
    try {
      return describe(sql, inputs);
    } catch (DuckException failure) {
      throw sql.refused(failure);
    }
  }

  /**
   * The same, among all columns.
   *
   * @throws DuckException if DuckDB refuses the query
   */
  static Schema describe(UserSql sql, Map<String, Schema> inputs) {
    Map<String, Schema> plain = new HashMap<>();
    inputs.forEach(
        (name, schema) ->
            plain.put(name, schema.map(column -> Column.of(column.name(), column.type()))));
    return DESCRIBED.get(
        new Question(sql.text(), plain),
        () -> {
          try (BoundQuery query = of(sql, plain, Workers.SERIAL)) {
            return query.session.describe("FROM " + RESULT);
          }
        });
  }

  static BoundQuery of(UserSql sql, Map<String, Schema> inputs, Workers workers) {
    BoundQuery query = new BoundQuery(sql, workers);
    try {
      inputs.forEach(query::declare);
      query.session.execute("CREATE TEMP VIEW %s AS %s".formatted(RESULT, sql.text()));
      return query;
    } catch (RuntimeException failure) {
      query.close();
      throw failure;
    }
  }

  /**
   * The result for these rows of each table.
   *
   * @param passedOn the columns of the result that come back as {@link RowNumbers}, with whose
   *     column the first table must then have been declared
   */
  List<Batch> run(Map<String, Table> tables, Schema result, Set<String> passedOn, long seed) {
    loans.forEach((name, loan) -> loan.offer(requireNonNull(tables.get(name)).batches()));
    int width = result.columns().size();
    if (passedOn.isEmpty()) {
      return fetch("*", width, seed);
    }
    Table input = requireNonNull(tables.get(INPUT));
    requireNonNull(loans.get(INPUT)).offer(RowNumbers.add(input.batches(), workers));
    String computed =
        result.with(RowNumbers.COLUMN).names().stream()
            .filter(name -> !passedOn.contains(name))
            .map(Sql::identifier)
            .collect(Collectors.joining(", "));
    return RowNumbers.resolve(
        fetch(computed, width, seed),
        input.withSchema(input.schema().where(column -> passedOn.contains(column.name()))),
        workers);
  }

  @Override
  public void close() {
    loans.values().forEach(Loan::close);
    session.close();
  }

  private List<Batch> fetch(String columns, int width, long seed) {
    try {
      session.execute("SELECT setseed(%s)".formatted(new SplittableRandom(seed).nextDouble()));
      String query =
          "SELECT %s FROM %s LIMIT %d".formatted(columns, RESULT, Capacity.maxRows(width) + 1);
      List<Batch> batches = session.query(query).batches();
      Capacity.require(
          batches.stream().mapToLong(Batch::rowCount).sum(),
          width,
          "Check the query's joins, or narrow it with WHERE.");
      return batches;
    } catch (DuckException failure) {
      throw sql.problem("The query failed. " + UserSql.reason(failure));
    }
  }

  private void declare(String table, Schema schema) {
    Loan loan =
        Loan.of(Evaluation.orPlaceholder(SqlNames.usable(schema, SqlNames.folded(schema), sql)));
    loans.put(table, loan);
    session.execute("CREATE TEMP VIEW %s AS FROM %s".formatted(table, loan.source()));
  }
}
