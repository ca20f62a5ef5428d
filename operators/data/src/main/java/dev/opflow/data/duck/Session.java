package dev.opflow.data.duck;

import dev.opflow.api.Workers;
import dev.opflow.api.table.Batch;
import dev.opflow.api.table.Schema;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.Function;
import org.duckdb.DuckDBChunkedResult;
import org.duckdb.DuckDBConnection;
import org.duckdb.DuckDBPreparedStatement;

/**
 * A connection for one thread. Its tables are its own, and go when it closes. A statement that
 * DuckDB refuses throws a {@link DuckException}.
 */
public final class Session implements AutoCloseable {
  private static final long WATCH_MILLIS = 50;
  private static final ScheduledExecutorService WATCH =
      Executors.newSingleThreadScheduledExecutor(
          Thread.ofPlatform().name("duckdb-stop").daemon().factory());

  private final DuckDBConnection connection;
  private final Workers workers;

  Session(DuckDBConnection connection, Workers workers) {
    this.connection = connection;
    this.workers = workers;
  }

  /** Runs a statement that gives no rows. */
  public void execute(String statement) {
    prepared(statement, DuckDBPreparedStatement::execute);
  }

  /** The columns that a query would give. It is not run. */
  public Schema describe(String query) {
    return typesOf(query).schema();
  }

  /** Runs a query, with no semicolon at its end. Types map as {@link Sql#columnType} says. */
  public Rows query(String query) {
    return prepared(
        query,
        statement -> {
          ResultTypes types = ResultTypes.of(statement.getMetaData());
          return types.needsCast()
              ? prepared(types.cast(query), casting -> fetch(casting, types.schema()))
              : fetch(statement, types.schema());
        });
  }

  /**
   * Hands over a query's rows as they come. Its columns must have the types of {@link Sql#type}.
   */
  public void stream(String query, Consumer<Batch> take) {
    prepared(
        query,
        statement -> fetch(statement, ResultTypes.of(statement.getMetaData()).schema(), take));
  }

  /**
   * A query that is prepared once, to be run again and again until the session closes. Each run
   * takes values for its parameters.
   */
  public Function<List<Object>, Rows> prepare(String query) {
    ResultTypes types = typesOf(query);
    try {
      DuckDBPreparedStatement statement =
          connection.prepare(types.needsCast() ? types.cast(query) : query);
      return parameters ->
          watched(
              statement,
              ready -> {
                for (int index = 0; index < parameters.size(); index++) {
                  ready.setObject(index + 1, parameters.get(index));
                }
                return fetch(ready, types.schema());
              });
    } catch (SQLException failure) {
      throw new DuckException(failure);
    }
  }

  @Override
  public void close() {
    try {
      connection.close();
    } catch (SQLException failure) {
      throw new DuckException(failure);
    }
  }

  private ResultTypes typesOf(String query) {
    return prepared(query, statement -> ResultTypes.of(statement.getMetaData()));
  }

  private Rows fetch(DuckDBPreparedStatement statement, Schema schema) throws SQLException {
    List<Batch> batches = new ArrayList<>();
    return new Rows(fetch(statement, schema, batches::add), batches);
  }

  private Schema fetch(DuckDBPreparedStatement statement, Schema schema, Consumer<Batch> take)
      throws SQLException {
    try (DuckDBChunkedResult result = statement.query()) {
      Chunks chunks = new Chunks(schema, take);
      while (result.nextChunk()) {
        workers.checkCancelled();
        chunks.add(result.chunk());
      }
      // An interrupted query may simply run out of chunks.
      workers.checkCancelled();
      LateFailure.check(result);
      chunks.flush();
      return schema;
    }
  }

  private interface Use<T> {
    T of(DuckDBPreparedStatement statement) throws SQLException;
  }

  private <T> T prepared(String sql, Use<T> use) {
    workers.checkCancelled();
    try (DuckDBPreparedStatement statement = connection.prepare(sql)) {
      return watched(statement, use);
    } catch (SQLException failure) {
      workers.checkCancelled();
      throw new DuckException(failure);
    }
  }

  private <T> T watched(DuckDBPreparedStatement statement, Use<T> use) {
    Future<?> watch =
        WATCH.scheduleWithFixedDelay(
            () -> cancelIfStopped(statement), WATCH_MILLIS, WATCH_MILLIS, TimeUnit.MILLISECONDS);
    try {
      return use.of(statement);
    } catch (SQLException failure) {
      workers.checkCancelled();
      throw new DuckException(failure);
    } finally {
      watch.cancel(false);
    }
  }

  private void cancelIfStopped(DuckDBPreparedStatement statement) {
    try {
      workers.checkCancelled();
    } catch (CancellationException _) {
      try {
        statement.cancel();
      } catch (SQLException _) {
        // The statement has ended meanwhile.
      }
    }
  }
}
