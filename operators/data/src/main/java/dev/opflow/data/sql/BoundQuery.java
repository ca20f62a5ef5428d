package dev.opflow.data.sql;

import static java.util.Objects.requireNonNull;

import dev.opflow.api.Workers;
import dev.opflow.api.table.Batch;
import dev.opflow.api.table.Schema;
import dev.opflow.api.table.Table;
import dev.opflow.data.duck.DuckException;
import dev.opflow.data.duck.Loan;
import dev.opflow.data.duck.Session;
import dev.opflow.data.shape.Capacity;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;

/** A checked query in a session of its own, which sees its input tables and nothing else. */
final class BoundQuery implements AutoCloseable {
  private static final String RESULT = "opflow_result";

  private final UserSql sql;
  private final Map<String, Loan> loans = new LinkedHashMap<>();
  private final Session session;

  /** The query must have passed {@link Reach}. */
  BoundQuery(UserSql sql, Workers workers) {
    this.sql = sql;
    this.session = Sandbox.DUCK.connect(workers);
  }

  /** Declares the tables by name, and gives the columns of the result. */
  Schema bind(Map<String, Schema> inputs) {
    try {
      inputs.forEach(this::declare);
      session.execute("CREATE TEMP VIEW %s AS %s".formatted(RESULT, sql.text()));
      return session.describe("FROM " + RESULT);
    } catch (DuckException failure) {
      throw sql.refused(failure);
    }
  }

  /** The result for these rows of each table, which must fit in memory with that many columns. */
  List<Batch> run(Map<String, Table> tables, int columns, long seed) {
    tables.forEach((name, table) -> requireNonNull(loans.get(name)).offer(table.batches()));
    try {
      session.execute("SELECT setseed(%s)".formatted(new SplittableRandom(seed).nextDouble()));
      int limit = Capacity.maxRows(columns) + 1;
      List<Batch> batches = session.query("FROM %s LIMIT %d".formatted(RESULT, limit)).batches();
      Capacity.require(
          batches.stream().mapToLong(Batch::rowCount).sum(),
          columns,
          "Check the query's joins, or narrow it with WHERE.");
      return batches;
    } catch (DuckException failure) {
      throw sql.problem("The query failed. " + UserSql.reason(failure));
    }
  }

  @Override
  public void close() {
    loans.values().forEach(Loan::close);
    session.close();
  }

  private void declare(String table, Schema schema) {
    Loan loan =
        Loan.of(Evaluation.orPlaceholder(SqlNames.usable(schema, SqlNames.folded(schema), sql)));
    loans.put(table, loan);
    session.execute("CREATE TEMP VIEW %s AS FROM %s".formatted(table, loan.source()));
  }
}
