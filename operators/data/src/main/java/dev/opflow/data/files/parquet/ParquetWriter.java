package dev.opflow.data.files.parquet;

import dev.opflow.api.ProblemException;
import dev.opflow.api.Workers;
import dev.opflow.api.table.Batch;
import dev.opflow.api.table.Schema;
import dev.opflow.data.duck.Duck;
import dev.opflow.data.duck.DuckException;
import dev.opflow.data.duck.Loan;
import dev.opflow.data.duck.Session;
import dev.opflow.data.duck.Sql;
import dev.opflow.data.files.cells.TableWriter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/**
 * Writes a Parquet file. DuckDB writes one in a single statement, so rows that come in many calls
 * wait in part files beside it.
 */
public final class ParquetWriter implements TableWriter {
  private static final long WAITING_CELLS = 8_000_000;

  /** Trying large dictionaries for columns of measurements costs time and saves no space. */
  private static final String QUICK_ENCODING =
      "DICTIONARY_SIZE_LIMIT 2048, WRITE_BLOOM_FILTER false";

  private final Path file;
  private final Schema schema;
  private final Workers workers;
  private final List<Batch> waiting = new ArrayList<>();
  private final List<Path> parts = new ArrayList<>();
  private long waitingRows;

  /** A writer of that file. */
  public ParquetWriter(Path file, Schema schema, Workers workers) {
    this.file = file;
    this.schema = schema;
    this.workers = workers;
  }

  /** Refuses names that DuckDB would take for the same, and change. */
  public static void checkNames(List<String> names) {
    Map<String, String> seen = new HashMap<>();
    for (String name : names) {
      String other = seen.put(name.toLowerCase(Locale.ROOT), name);
      if (other != null) {
        throw new ProblemException(
            "path",
            "The columns \"%s\" and \"%s\" differ only in case, so they cannot both be written to Parquet. Rename one of them."
                .formatted(other, name));
      }
    }
  }

  @Override
  public void write(List<Batch> batches) throws IOException {
    if (waitingRows * schema.columns().size() >= WAITING_CELLS) {
      writePart();
    }
    waiting.addAll(batches);
    waitingRows += batches.stream().mapToLong(Batch::rowCount).sum();
  }

  @Override
  public void finish() throws IOException {
    if (parts.isEmpty()) {
      writeWaiting(file);
    } else {
      writePart();
      copy(ParquetFiles.from(parts.stream()), file);
    }
  }

  @Override
  public void close() throws IOException {
    for (Path part : parts) {
      Files.deleteIfExists(part);
    }
  }

  private void writePart() throws IOException {
    parts.add(file.resolveSibling(file.getFileName() + ".part" + parts.size()));
    writeWaiting(parts.getLast());
  }

  private void writeWaiting(Path target) throws IOException {
    try (Loan loan = Loan.of(schema.columns())) {
      loan.offer(List.copyOf(waiting));
      copy("FROM " + loan.source(), target);
    }
    waiting.clear();
    waitingRows = 0;
  }

  private void copy(String query, Path target) throws IOException {
    try (Session session = Duck.TRUSTED.connect(workers)) {
      session.execute(
          "COPY (%s) TO %s (FORMAT parquet, USE_TMP_FILE false, %s)"
              .formatted(query, Sql.literal(target.toAbsolutePath().toString()), QUICK_ENCODING));
    } catch (DuckException failure) {
      // DuckDB's message ends with the system's reason, such as a full disk.
      throw new IOException(failure.getMessage().replaceFirst("(?s).*: ", ""), failure);
    }
  }
}
