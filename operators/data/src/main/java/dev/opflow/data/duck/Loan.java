package dev.opflow.data.duck;

import static java.util.Objects.requireNonNull;

import dev.opflow.api.table.Batch;
import dev.opflow.api.table.Column;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.LongStream;
import org.duckdb.DuckDBColumnType;
import org.duckdb.DuckDBDataChunkWriter;
import org.duckdb.DuckDBFunctions;
import org.duckdb.DuckDBTableFunction;
import org.duckdb.DuckDBTableFunctionBindInfo;
import org.duckdb.DuckDBTableFunctionBuilder;
import org.duckdb.DuckDBTableFunctionCallInfo;
import org.duckdb.DuckDBTableFunctionInitInfo;

/** Rows that DuckDB reads in their order, straight from those of our columns that a query uses. */
public final class Loan implements AutoCloseable {
  private static final String FUNCTION = "opflow_rows";
  private static final AtomicLong NEXT_NUMBER = new AtomicLong();
  private static final Map<Long, Loan> OPEN = new ConcurrentHashMap<>();

  private final long number = NEXT_NUMBER.incrementAndGet();
  private final List<Column> columns;
  private volatile List<Batch> batches = List.of();

  /** DuckDB may point to texts beyond the end of a scan, so they last until other rows come. */
  private volatile TextMemory texts = new TextMemory();

  private Loan(List<Column> columns) {
    this.columns = columns;
  }

  /** A loan of no rows yet, in at least one column. No two names may differ in case alone. */
  public static Loan of(List<Column> columns) {
    Loan loan = new Loan(columns);
    OPEN.put(loan.number, loan);
    return loan;
  }

  /** Sets the rows that the next queries see. */
  public void offer(List<Batch> rows) {
    batches = rows;
    texts = new TextMemory();
  }

  /** What stands for the rows after {@code FROM}. */
  public String source() {
    return FUNCTION + "(" + number + ")";
  }

  @Override
  public void close() {
    OPEN.remove(number);
  }

  static void register(Connection connection) throws SQLException {
    try (DuckDBTableFunctionBuilder builder = DuckDBFunctions.tableFunction()) {
      builder
          .withName(FUNCTION)
          .withParameter(DuckDBColumnType.BIGINT)
          .withProjectionPushdown()
          .withFunction(new Scanning())
          .register(connection);
    }
  }

  private static final class Scanning implements DuckDBTableFunction<Loan, Scan, Void> {
    @Override
    public Loan bind(DuckDBTableFunctionBindInfo binding) {
      Loan loan = requireNonNull(OPEN.get(binding.getParameter(0).getLong()));
      for (Column column : loan.columns) {
        binding.addResultColumn(column.name(), DuckDBColumnType.valueOf(Sql.type(column.type())));
      }
      binding.setCardinality(loan.batches.stream().mapToLong(Batch::rowCount).sum(), false);
      return loan;
    }

    @Override
    public Scan init(DuckDBTableFunctionInitInfo start) {
      Loan loan = start.getBindData();
      start.setMaxThreads(1);
      List<String> wanted =
          LongStream.range(0, start.getColumnCount())
              .mapToObj(place -> loan.columns.get(Math.toIntExact(start.getColumnIndex(place))))
              .map(Column::name)
              .toList();
      return new Scan(wanted, loan.batches.iterator(), loan.texts);
    }

    @Override
    public long apply(DuckDBTableFunctionCallInfo call, DuckDBDataChunkWriter chunk) {
      return call.<Scan>getInitData().fill(chunk);
    }
  }

  /** One pass over the rows. */
  private static final class Scan {
    private final List<String> wanted;
    private final Iterator<Batch> rest;
    private final TextMemory longTexts;
    private Batch batch = Batch.ofRows(0);
    private List<Filling> fillings = List.of();
    private int done;

    Scan(List<String> wanted, Iterator<Batch> batches, TextMemory longTexts) {
      this.wanted = wanted;
      this.rest = batches;
      this.longTexts = longTexts;
    }

    int fill(DuckDBDataChunkWriter chunk) {
      while (done == batch.rowCount() && rest.hasNext()) {
        batch = rest.next();
        fillings = wanted.stream().map(name -> Filling.of(batch.values(name), longTexts)).toList();
        done = 0;
      }
      int rows = (int) Math.min(chunk.capacity(), batch.rowCount() - done);
      for (int place = 0; rows > 0 && place < wanted.size(); place++) {
        VectorMemory memory = VectorMemory.of(chunk.vector(place));
        memory.clearNulls(rows);
        fillings.get(place).fill(chunk.vector(place), memory, done, rows);
      }
      done += rows;
      return rows;
    }
  }
}
