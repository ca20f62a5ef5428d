package dev.opflow.data.sql;

import dev.opflow.api.Workers;
import dev.opflow.api.table.Batch;
import dev.opflow.api.table.Column;
import dev.opflow.api.table.Values;
import dev.opflow.data.duck.Loan;
import dev.opflow.data.duck.Rows;
import dev.opflow.data.duck.Session;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;

/**
 * An expression that DuckDB has prepared for some columns. Preparing costs more than computing a
 * batch does, so idle evaluators are kept for the next batch or request.
 */
final class Evaluator {
  private static final int MAX_IDLE = 64;
  private static final Deque<Evaluator> IDLE = new ArrayDeque<>();

  private final Purpose purpose;
  private final Borrower borrower = new Borrower();
  private final Loan loan;
  private final Session session;
  private @Nullable Function<List<Object>, Rows> prepared;

  private record Purpose(String expression, List<Column> columns, boolean isForOneRow) {}

  private Evaluator(Purpose purpose) {
    // An expression from a model file has met no planner.
    var _ = ExpressionCheck.ofOneRow(new UserSql(Expression.SETTING, purpose.expression()));
    this.purpose = purpose;
    session = Sandbox.DUCK.connect(borrower);
    loan = Loan.of(purpose.columns());
  }

  /** The value for each row, of which there is at least one, from a batch of the inputs alone. */
  static Values evaluate(String expression, Batch rows, Workers workers) {
    Purpose purpose =
        new Purpose(
            expression,
            rows.names().stream().map(name -> Column.of(name, rows.values(name).type())).toList(),
            rows.rowCount() == 1);
    Evaluator evaluator = takeIdle(purpose).orElseGet(() -> new Evaluator(purpose));
    try {
      Values values = evaluator.run(rows, workers);
      keep(evaluator).ifPresent(Evaluator::close);
      return values;
    } catch (RuntimeException failure) {
      evaluator.close();
      throw failure;
    }
  }

  static String query(String expression, String source) {
    return "SELECT (%s\n) FROM %s AS \"#rows\"".formatted(expression, source);
  }

  private Values run(Batch rows, Workers workers) {
    borrower.workers = workers;
    loan.offer(List.of(rows));
    if (prepared == null) {
      String source = purpose.isForOneRow() ? OneRow.source(purpose.columns()) : loan.source();
      prepared = session.prepare(query(purpose.expression(), source));
    }
    List<Object> parameters = purpose.isForOneRow() ? OneRow.parameters(rows) : List.of();
    Batch result = Batch.concat(prepared.apply(parameters).batches());
    loan.offer(List.of());
    borrower.workers = Workers.SERIAL;
    return result.values(result.names().getFirst());
  }

  private void close() {
    loan.close();
    session.close();
  }

  private static synchronized Optional<Evaluator> takeIdle(Purpose purpose) {
    Optional<Evaluator> found =
        IDLE.stream().filter(idle -> idle.purpose.equals(purpose)).findFirst();
    found.ifPresent(IDLE::remove);
    return found;
  }

  /** Gives the evaluator that has to make room, if one has to. */
  private static synchronized Optional<Evaluator> keep(Evaluator evaluator) {
    IDLE.addFirst(evaluator);
    return IDLE.size() > MAX_IDLE ? Optional.of(IDLE.removeLast()) : Optional.empty();
  }

  /** Passes on the stop signal of whichever run is using the session. */
  private static final class Borrower implements Workers {
    private volatile Workers workers = Workers.SERIAL;

    @Override
    public int threads() {
      return workers.threads();
    }

    @Override
    public void forEach(int count, IntConsumer task) {
      workers.forEach(count, task);
    }

    @Override
    public void checkCancelled() {
      workers.checkCancelled();
    }
  }
}
