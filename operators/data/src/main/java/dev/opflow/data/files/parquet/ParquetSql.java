package dev.opflow.data.files.parquet;

import static java.util.stream.Collectors.joining;

import dev.opflow.api.ProblemException;
import dev.opflow.api.Workers;
import dev.opflow.api.table.Batch;
import dev.opflow.api.table.Table;
import dev.opflow.data.duck.Duck;
import dev.opflow.data.duck.DuckException;
import dev.opflow.data.duck.Rows;
import dev.opflow.data.duck.Session;
import dev.opflow.data.duck.Sql;
import dev.opflow.data.files.cells.Visit;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** What all queries of Parquet files share. */
final class ParquetSql {
  /** Threads of DuckDB's own would spend much of their time on keeping the rows in order. */
  static final Duck READER = new Duck(List.of("SET GLOBAL threads = 1"));

  private ParquetSql() {}

  /** A FROM clause for the rows of these files. */
  static String rowsOf(Stream<Path> files) {
    return "FROM read_parquet(%s, hive_partitioning = false, union_by_name = true)"
        .formatted(list(files));
  }

  /** A FROM clause for the columns of each row group in these files. */
  static String footersOf(Stream<Path> files) {
    return "FROM parquet_metadata(%s)".formatted(list(files));
  }

  /** The whole result of a small query. */
  static Batch query(String sql, Workers workers) {
    try (Session session = READER.connect(workers)) {
      Rows rows = session.query(sql);
      return Table.of(rows.schema(), rows.batches(), workers).whole();
    }
  }

  /** A column as that type, under its own name. */
  static String cast(String name, String type) {
    return "CAST(%1$s AS %2$s) AS %1$s".formatted(Sql.identifier(name), type);
  }

  /** The problem of the file that DuckDB has failed on. */
  static ProblemException explain(DuckException failure, List<Visit> visits) {
    Visit culprit =
        visits.stream()
            .filter(visit -> failure.getMessage().contains(visit.name()))
            .findFirst()
            .orElse(visits.getFirst());
    return culprit.problem(
        "cannot be read as Parquet: it is damaged, incomplete or encrypted. Copy or export it again.");
  }

  /** DuckDB takes every path for a pattern. */
  private static String list(Stream<Path> files) {
    return files
        .map(file -> Sql.literal(patternFor(file.toAbsolutePath())))
        .collect(joining(", ", "[", "]"));
  }

  /** In a pattern, a backslash separates folders on every system, and nothing escapes it. */
  private static String patternFor(Path file) {
    for (Path name : file) {
      if (name.toString().contains("\\")) {
        throw new ProblemException(
            "path",
            "Parquet cannot be read from \"%s\", since that name has a backslash. Rename it."
                .formatted(name));
      }
    }
    return file.toString().replaceAll("[*?\\[]", "[$0]");
  }
}
