package dev.opflow.data.duck;

import dev.opflow.api.Workers;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.Properties;
import java.util.UUID;
import org.duckdb.DuckDBConnection;
import org.duckdb.DuckDBDriver;
import org.jspecify.annotations.Nullable;

/**
 * An in-memory DuckDB. Opening is slow, so keep an engine in a constant: it opens on first use, and
 * lasts as long as the process. It never downloads or loads an extension by itself.
 */
public final class Duck {
  /** For SQL that we write ourselves. It can reach any file, so users' SQL never runs here. */
  public static final Duck TRUSTED = new Duck(List.of());

  private final List<String> setUp;
  private @Nullable DuckDBConnection root;

  /** An engine of its own, on which these statements run once, before any session. */
  public Duck(List<String> setUp) {
    this.setUp = List.copyOf(setUp);
  }

  /** A session for one thread, whose statements end when the workers are stopped. */
  public synchronized Session connect(Workers workers) {
    workers.checkCancelled();
    try {
      if (root == null) {
        root = open();
      }
      return new Session(root.duplicate(), workers);
    } catch (SQLException failure) {
      throw new DuckException(failure);
    }
  }

  private DuckDBConnection open() throws SQLException {
    Properties options = new Properties();
    options.setProperty("autoinstall_known_extensions", "false");
    options.setProperty("autoload_known_extensions", "false");
    options.setProperty("allow_community_extensions", "false");
    // Otherwise one internal error would end the engine for all sessions. It holds no data to harm.
    options.setProperty("disable_database_invalidation", "true");
    // Otherwise DuckDB would hold a whole result before it hands over the first rows.
    options.setProperty("jdbc_stream_results", "true");
    // DuckDB makes this folder only if it spills; by default it would use the working directory.
    Path spill = Path.of(System.getProperty("java.io.tmpdir"), "opflow-" + UUID.randomUUID());
    options.setProperty("temp_directory", spill.toString());
    DuckDBConnection opened =
        (DuckDBConnection) new DuckDBDriver().connect("jdbc:duckdb:", options);
    Loan.register(opened);
    CellSizes.register(opened);
    try (Session session = new Session(opened.duplicate(), Workers.SERIAL)) {
      session.execute("SET GLOBAL TimeZone = 'UTC'");
      setUp.forEach(session::execute);
    }
    return opened;
  }
}
