package dev.opflow.data.sql;

import static java.util.Objects.requireNonNull;

import dev.opflow.api.Workers;
import dev.opflow.api.table.Batch;
import dev.opflow.api.table.Schema;
import dev.opflow.api.table.Table;
import dev.opflow.data.duck.DuckException;
import dev.opflow.data.duck.Loan;
import dev.opflow.data.duck.Session;
import dev.opflow.data.duck.Sql;
import dev.opflow.data.shape.Capacity;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.stream.Collectors;

/** A checked query in a session of its own, which sees its input tables and nothing else. */
final class BoundQuery implements AutoCloseable {
  /** The name of the first table. */
  static final String INPUT = "input";

  private static final String RESULT = "opflow_result";

  private final UserSql sql;
  private final Workers workers;
  private final Map<String, Loan> loans = new LinkedHashMap<>();
  private final Session session;

  /** The columns that come back as {@link RowNumbers}; none, where those are not enough. */
  private Set<String> passedOn = Set.of();

  private Schema result = Schema.of();

  /** The query must have passed {@link Reach}. */
  BoundQuery(UserSql sql, Workers workers) {
    this.sql = sql;
    this.workers = workers;
    this.session = Sandbox.DUCK.connect(workers);
  }

  /** Declares the tables by name, and gives the columns of the result. */
  Schema bind(Map<String, Schema> inputs) {
    try {
      inputs.forEach(this::declare);
      session.execute("CREATE TEMP VIEW %s AS %s".formatted(RESULT, sql.text()));
      result = session.describe("FROM " + RESULT);
      return result;
    } catch (DuckException failure) {
      throw sql.refused(failure);
    }
  }

  /** Has these columns of the result taken from the first table, by the numbers of its rows. */
  void passOn(Set<String> columns, Schema input) {
    passedOn = columns;
    declare(INPUT, input.with(RowNumbers.COLUMN));
    session.execute("CREATE OR REPLACE TEMP VIEW %s AS %s".formatted(RESULT, sql.text()));
  }

  /** The result for these rows of each table. */
  List<Batch> run(Map<String, Table> tables, long seed) {
    tables.forEach((name, table) -> requireNonNull(loans.get(name)).offer(table.batches()));
    if (passedOn.isEmpty()) {
      return fetch("*", seed);
    }
    Table input = requireNonNull(tables.get(INPUT));
    requireNonNull(loans.get(INPUT)).offer(RowNumbers.add(input.batches()));
    String computed =
        result.with(RowNumbers.COLUMN).names().stream()
            .filter(name -> !passedOn.contains(name))
            .map(Sql::identifier)
            .collect(Collectors.joining(", "));
    return RowNumbers.resolve(
        fetch(computed, seed),
        input.withSchema(input.schema().where(column -> passedOn.contains(column.name()))),
        workers);
  }

  @Override
  public void close() {
    loans.values().forEach(Loan::close);
    session.close();
  }

  private List<Batch> fetch(String columns, long seed) {
    int width = result.columns().size();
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
    Optional.ofNullable(loans.put(table, loan)).ifPresent(Loan::close);
    session.execute("CREATE OR REPLACE TEMP VIEW %s AS FROM %s".formatted(table, loan.source()));
  }
}
