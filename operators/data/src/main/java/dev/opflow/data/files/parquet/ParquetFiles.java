package dev.opflow.data.files.parquet;

import dev.opflow.api.Workers;
import dev.opflow.api.memory.HeldValues;
import dev.opflow.api.table.Batch;
import dev.opflow.api.table.Column;
import dev.opflow.api.table.Schema;
import dev.opflow.data.duck.DuckException;
import dev.opflow.data.duck.Session;
import dev.opflow.data.files.cells.Content;
import dev.opflow.data.files.cells.Visit;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Gatherers;
import java.util.stream.IntStream;

/** The rows of like Parquet files. */
public final class ParquetFiles implements Content {
  /** What such a file starts with. */
  public static final String SIGNATURE = "PAR1";

  private static final long BYTES_PER_TASK = 1 << 20;

  /** Each task parses the whole footer, which for a column takes as long as this many bytes. */
  private static final long BYTES_PER_COLUMN = 1 << 10;

  private static final int TASKS_PER_THREAD = 4;

  private final List<Visit> visits;
  private final Workers workers;
  private final ParquetColumns columns;
  private final String from;

  /** All rows of the files. */
  public ParquetFiles(List<Visit> visits, ParquetColumns columns) {
    this(visits, columns, ParquetSql.rowsOf(visits.stream().map(Visit::file)));
  }

  /** The rows that a FROM clause takes from the files. */
  ParquetFiles(List<Visit> visits, ParquetColumns columns, String from) {
    this.visits = visits;
    this.workers = visits.getFirst().workers();
    this.columns = columns;
    this.from = from;
  }

  /** The rows of all these files, for which their footers are enough. */
  public static long count(List<Path> files) {
    String query = "SELECT count(*) AS total " + ParquetSql.rowsOf(files.stream());
    return (long) ParquetSql.query(query, Workers.SERIAL).values("total").numbers()[0];
  }

  /** At most that many of the rows. */
  public ParquetFiles first(int rows) {
    return new ParquetFiles(visits, columns, from + " LIMIT " + rows);
  }

  @Override
  public Schema schema() {
    return columns.schema();
  }

  @Override
  public void forEach(Consumer<Batch> take) {
    forEach(schema(), take);
  }

  /** All rows, with the columns shared out among the threads. */
  @Override
  public List<Batch> batches() throws IOException {
    List<Column> all = schema().columns();
    List<List<Column>> shares =
        all.stream().gather(Gatherers.windowFixed(Math.ceilDiv(all.size(), taskCount()))).toList();
    return sideBySide(workers.map(shares, share -> batches(Schema.of(share))));
  }

  @Override
  public List<Batch> batches(Schema wanted) {
    List<Batch> batches = new ArrayList<>();
    forEach(wanted, batches::add);
    return batches;
  }

  /** Joins the columns of the same rows, which are cut into batches alike. */
  static List<Batch> sideBySide(List<List<Batch>> shares) {
    return IntStream.range(0, shares.getFirst().size())
        .mapToObj(index -> joined(shares.stream().map(share -> share.get(index)).toList()))
        .toList();
  }

  private static Batch joined(List<Batch> shares) {
    Map<String, HeldValues> cells = new LinkedHashMap<>();
    shares.forEach(share -> share.names().forEach(name -> cells.put(name, share.held(name))));
    return Batch.holding(shares.getFirst().rowCount(), cells);
  }

  private int taskCount() throws IOException {
    long bytes = 0;
    for (Visit visit : visits) {
      bytes += Files.size(visit.file());
    }
    long bytesEach = BYTES_PER_TASK + BYTES_PER_COLUMN * schema().columns().size();
    return Math.clamp(bytes / bytesEach, 1, TASKS_PER_THREAD * workers.threads());
  }

  private void forEach(Schema wanted, Consumer<Batch> take) {
    try (Session session = ParquetSql.READER.connect(workers)) {
      // With the default of 10 MB, cells leave the processor's cache before they are copied.
      session.execute("SET streaming_buffer_size = '1MB'");
      session.stream("SELECT %s %s".formatted(columns.selection(wanted), from), take);
    } catch (DuckException failure) {
      throw ParquetSql.explain(failure, visits);
    }
  }
}
