package dev.opflow.evaluate;

import dev.opflow.api.Fitting;
import dev.opflow.api.ProblemException;
import dev.opflow.api.table.Part;
import dev.opflow.api.table.Schema;
import dev.opflow.api.table.Table;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;

/**
 * The figures that {@link Evaluate} reports for one part, without its views and notices.
 *
 * @param part absent if the table has no split
 * @param figures by their names in reports; an undefined one is left out
 */
public record PartScores(Optional<Part> part, long rows, Map<String, Double> figures) {
  /**
   * Scores the latest predictions of a table, in those of its rows that have a label.
   *
   * @param part absent for all rows
   * @throws ProblemException if the table lacks predictions or a label
   */
  public static PartScores of(Table scored, Optional<Part> part) {
    Table table = scored.withoutAddedRows();
    ScoredColumns columns = columnsOf(table.schema());
    Table rows = columns.filled(part.map(table::part).orElse(table));
    Map<String, Double> figures = new LinkedHashMap<>();
    if (rows.rowCount() > 0) {
      Scorer.of(table.schema(), table, columns, Fitting.SILENT)
          .read(Scope.ALL, rows)
          .figures()
          .forEach(
              (measure, figure) -> {
                if (measure != Measure.ROWS && Double.isFinite(figure)) {
                  figures.put(measure.key(), figure);
                }
              });
    }
    return new PartScores(part, rows.rowCount(), figures);
  }

  /**
   * The metric that a setting {@code metric} stands for in tables of a schema: if it is left open,
   * accuracy or RMSE. There is none while only the data can tell.
   *
   * @throws ProblemException if the schema lacks predictions or a label, or they have no such
   *     metric
   */
  public static Optional<Metric> metric(Optional<Metric> stated, Schema schema) {
    return ScoredColumns.awaitRun(Optional.empty(), schema)
        ? Optional.empty()
        : Optional.of(Metric.chosen(stated, Metric.ACCURACY, columnsOf(schema).task()));
  }

  private static ScoredColumns columnsOf(Schema schema) {
    return ScoredColumns.latest(schema, "The table");
  }
}
