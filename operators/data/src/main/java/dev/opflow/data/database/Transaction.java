package dev.opflow.data.database;

import static java.util.Objects.requireNonNull;

import dev.opflow.api.Context;
import dev.opflow.api.ProblemException;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.Properties;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import org.jspecify.annotations.Nullable;
import org.postgresql.PGConnection;

/**
 * One connection with one transaction. The work runs on a thread of its own, so that a stop takes
 * effect even while the database says nothing.
 */
final class Transaction {
  private static final long WATCH_MILLIS = 50;
  private static final Duration PATIENCE = Duration.ofMillis(500);

  private final Address address;
  private final boolean readOnly;
  private final Context context;
  private volatile @Nullable Connection connection;
  private volatile @Nullable Statement latest;

  interface Work<T> {
    T in(Transaction transaction) throws SQLException;
  }

  private Transaction(Address address, boolean readOnly, Context context) {
    this.address = address;
    this.readOnly = readOnly;
    this.context = context;
  }

  /** Does work that may change nothing. */
  static <T> T read(Address address, Context context, Work<T> work) {
    return new Transaction(address, true, context).watch(work);
  }

  /** Does work, and commits it only if all of it succeeds. */
  static <T> T write(Address address, Context context, Work<T> work) {
    return new Transaction(address, false, context).watch(work);
  }

  Engine engine() {
    return address.engine();
  }

  Connection connection() {
    return requireNonNull(connection);
  }

  /** A statement that a stop cancels. It is closed with the connection. */
  Statement statement() throws SQLException {
    return watched(connection().createStatement());
  }

  /** A statement that a stop cancels. It is closed with the connection. */
  PreparedStatement prepare(String sql) throws SQLException {
    return watched(connection().prepareStatement(sql));
  }

  /** A name that means just what it spells. */
  String quote(String name) throws SQLException {
    String mark = connection().getMetaData().getIdentifierQuoteString().strip();
    if (name.contains("\0") || (mark.isEmpty() && !name.matches("[A-Za-z_]\\w*"))) {
      throw new ProblemException(
          "The database cannot take the name \"%s\". Use letters, digits and _ alone."
              .formatted(name));
    }
    return mark + name.replace(mark, mark + mark) + mark;
  }

  private <S extends Statement> S watched(S statement) {
    latest = statement;
    context.workers().checkCancelled();
    return statement;
  }

  private <T> T watch(Work<T> work) {
    context.workers().checkCancelled();
    FutureTask<T> task = new FutureTask<>(() -> carryOut(work));
    Thread worker = Thread.ofPlatform().name("database").daemon().start(task);
    try {
      while (!worker.join(Duration.ofMillis(WATCH_MILLIS))) {
        stopIfAsked(worker);
      }
      return task.get();
    } catch (ExecutionException wrapped) {
      context.workers().checkCancelled();
      throw switch (requireNonNull(wrapped.getCause())) {
        case ProblemException problem -> problem;
        case VirtualMachineError error -> throw error;
        case Throwable failure -> explain(failure);
      };
    } catch (InterruptedException _) {
      Thread.currentThread().interrupt();
      abort();
      throw new CancellationException();
    }
  }

  private void stopIfAsked(Thread worker) throws InterruptedException {
    try {
      context.workers().checkCancelled();
    } catch (CancellationException stop) {
      abort();
      worker.join(PATIENCE);
      throw stop;
    }
  }

  /** Cancelling may itself wait for the network. */
  private void abort() {
    Statement statement = latest;
    Connection open = connection;
    Thread.ofVirtual()
        .start(
            () -> {
              try {
                if (statement != null && open != null) {
                  cancel(statement, open);
                  open.abort(Runnable::run);
                }
              } catch (SQLException _) {
                // The work has ended meanwhile, or will at its next check.
              }
            });
  }

  /** PostgreSQL's driver takes a statement for idle while it fetches further rows, or commits. */
  private static void cancel(Statement statement, Connection open) throws SQLException {
    if (open instanceof PGConnection postgres) {
      postgres.cancelQuery();
    } else {
      statement.cancel();
    }
  }

  private <T> T carryOut(Work<T> work) throws SQLException {
    try (Connection opened = open()) {
      connection = opened;
      if (engine() != Engine.SQLITE) {
        opened.setReadOnly(readOnly);
      }
      opened.setAutoCommit(false);
      try {
        if (engine() == Engine.POSTGRESQL) {
          statement().execute("SET LOCAL TIME ZONE 'UTC'");
        }
        T result = work.in(this);
        context.workers().checkCancelled();
        if (!readOnly) {
          opened.commit();
        }
        return result;
      } finally {
        rollBack(opened);
      }
    }
  }

  private Connection open() throws SQLException {
    Properties options = new Properties();
    options.putAll(address.options());
    if (readOnly && engine() == Engine.SQLITE) {
      options.setProperty("open_mode", "1"); // SQLITE_OPEN_READONLY
    }
    return Drivers.find(address, context.resources()).connect(address.url(), options);
  }

  /** Some drivers commit when they are closed. */
  private static void rollBack(Connection connection) {
    try {
      connection.rollback();
    } catch (SQLException _) {
      // The connection is lost, and with it the transaction.
    }
  }

  /** Nothing of the failure itself is kept, since it would be logged with whatever it quotes. */
  private ProblemException explain(Throwable failure) {
    return Complaint.of(failure, address, connection != null).asProblem();
  }
}
