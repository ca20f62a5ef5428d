package dev.opflow.data.sql;

import dev.opflow.api.ProblemException;
import dev.opflow.api.table.Column;
import dev.opflow.api.table.ColumnType;
import dev.opflow.api.table.Schema;
import java.io.IOException;
import java.io.ObjectOutputStream;
import java.io.Serializable;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Has SQL checked in another process before this one looks at it. DuckDB works out constants and
 * copies subexpressions as soon as it reads a text, with no limit and no way to interrupt it, so a
 * hundred characters could take all of the machine's memory. A process can be ended.
 */
final class Probation {
  private static final Remembered<Request, Boolean> SURVIVED = new Remembered<>();
  private static @Nullable Probation running;

  private final Process process;
  private final ObjectOutputStream requests;

  /** What a text must be. */
  enum Kind {
    EXPRESSION,
    QUERY
  }

  /** A text, and the tables that it may read by their names in SQL. */
  record Request(Kind kind, String text, Map<String, Heading> tables) implements Serializable {}

  /** All that DuckDB learns of a table without its rows. */
  record Heading(List<String> names, List<ColumnType> types) implements Serializable {
    static Heading of(Schema schema) {
      return new Heading(schema.names(), schema.columns().stream().map(Column::type).toList());
    }

    Schema schema() {
      return Schema.of(
          IntStream.range(0, names.size())
              .mapToObj(index -> Column.of(names.get(index), types.get(index)))
              .toList());
    }
  }

  private Probation() throws IOException {
    ProcessBuilder builder = new ProcessBuilder(command());
    // Otherwise glibc reserves 64 MB for each thread, which would count as used.
    builder.environment().put("MALLOC_ARENA_MAX", "1");
    process = builder.redirectError(ProcessBuilder.Redirect.DISCARD).start();
    requests = new ObjectOutputStream(process.getOutputStream());
    if (!hasAnswered()) {
      throw new IOException("it ended at once");
    }
  }

  /**
   * Returns once the check of a text has ended within the limits, whatever it found.
   *
   * @throws ProblemException if it has not
   */
  static void require(Kind kind, UserSql sql, Map<String, Schema> tables) {
    Map<String, Heading> headings = new LinkedHashMap<>();
    tables.forEach((name, schema) -> headings.put(name, Heading.of(schema)));
    Request request = new Request(kind, sql.text(), headings);
    if (!SURVIVED.get(request, () -> survives(request))) {
      throw sql.problem(
          "Just checking this %s takes more than the limit of %d MB of memory or %d seconds. Make its constants smaller, or compute it in several steps."
              .formatted(
                  sql.setting(), ProbationProcess.MAX_MEGABYTES, ProbationProcess.MAX_SECONDS));
    }
  }

  /** A process that has been used may end of what earlier checks left, so a fresh one decides. */
  private static synchronized boolean survives(Request request) {
    if (running != null && running.passes(request)) {
      return true;
    }
    try {
      running = new Probation();
      return running.passes(request);
    } catch (IOException failure) {
      throw new ProblemException(
          "The process that checks SQL does not start: %s.".formatted(failure.getMessage()));
    }
  }

  private boolean passes(Request request) {
    try {
      send(request);
      if (hasAnswered()) {
        return true;
      }
    } catch (IOException _) {
      // It has ended.
    }
    process.destroyForcibly();
    return false;
  }

  private void send(Request request) throws IOException {
    // Otherwise both ends would keep every request, to refer back to it.
    requests.reset();
    requests.writeObject(request);
    requests.flush();
  }

  /** Waits until the process is ready for a request, or has ended. */
  private boolean hasAnswered() throws IOException {
    return process.getInputStream().read() == ProbationProcess.READY;
  }

  private static List<String> command() {
    return List.of(
        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
        "-Xmx256m",
        "-XX:CompressedClassSpaceSize=64m",
        "-XX:+UseSerialGC",
        "-XX:TieredStopAtLevel=1",
        // Standard output is for the answers, and a crash must leave no file behind.
        "-Xlog:disable",
        "-XX:+SuppressFatalErrorMessage",
        "--enable-native-access=ALL-UNNAMED",
        "-Djava.io.tmpdir=" + System.getProperty("java.io.tmpdir"),
        "-cp",
        System.getProperty("java.class.path"),
        ProbationProcess.class.getName());
  }
}
