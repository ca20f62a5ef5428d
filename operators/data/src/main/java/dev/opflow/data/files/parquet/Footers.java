package dev.opflow.data.files.parquet;

import static java.util.Objects.requireNonNull;

import dev.opflow.api.table.Batch;
import dev.opflow.api.table.Longs;
import dev.opflow.api.table.Schema;
import dev.opflow.data.files.cells.Inferences;
import dev.opflow.data.files.cells.Visit;
import java.util.ArrayList;
import java.util.List;

/** What Parquet files say about their columns, where reading would change something unseen. */
final class Footers {
  private final List<String> names = new ArrayList<>();
  private boolean showLeastInteger;

  Footers(List<Visit> visits) {
    String query =
        """
        SELECT path_in_schema AS name, count(*) FILTER (coalesce(stats_min_value = '%d', type = 'INT64')) AS least
        %s GROUP BY name ORDER BY name
        """
            .formatted(Longs.MISSING, ParquetSql.footersOf(visits.stream().map(Visit::file)));
    Batch columns = ParquetSql.query(query, visits.getFirst().workers());
    for (int row = 0; row < columns.rowCount(); row++) {
      names.add(requireNonNull(columns.values("name").text(row)));
      showLeastInteger |= !"0".equals(columns.values("least").text(row));
    }
  }

  /** Whether some column may hold the one integer that stands for a missing cell in a table. */
  boolean showLeastInteger() {
    return showLeastInteger;
  }

  /** DuckDB takes names that differ only in case for repeated ones. */
  void noticeRenamed(Schema read, Inferences inferences) {
    for (String name : names) {
      if (!read.has(name) && read.names().stream().anyMatch(name::equalsIgnoreCase)) {
        inferences.notice(
            "The name %s is repeated in another case, so a number is added to it."
                .formatted(Inferences.quote(name)));
      }
    }
  }
}
