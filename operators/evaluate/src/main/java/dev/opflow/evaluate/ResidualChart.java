package dev.opflow.evaluate;

import dev.opflow.api.table.Batch;
import dev.opflow.api.table.ColumnType;
import dev.opflow.api.table.Table;
import dev.opflow.api.view.Chart;
import dev.opflow.evaluate.explore.chart.Distribution;
import dev.opflow.evaluate.explore.group.Ranges;
import dev.opflow.prepare.fitting.Moments;
import java.util.Arrays;
import java.util.stream.Stream;

/** A histogram of residuals, with its density curve unless they are all alike. */
final class ResidualChart {
  private ResidualChart() {}

  static Chart of(String title, Table rows, ScoredColumns columns, Moments residuals) {
    Ranges ranges =
        Ranges.round(
            ColumnType.NUMBER,
            residuals.min(),
            residuals.max(),
            Distribution.barsFor(residuals.count()));
    Distribution distribution =
        rows.fold(
            batch ->
                Distribution.of(ranges, residuals(batch, columns), new int[batch.rowCount()], 1)
                    .getFirst(),
            Distribution::absorb);
    return new Chart(
        title,
        Chart.Axis.of("Actual − predicted"),
        Chart.Axis.of("Rows"),
        Stream.concat(Stream.of(distribution.bars()), distribution.curve().stream()).toList());
  }

  private static double[] residuals(Batch rows, ScoredColumns columns) {
    double[] actual = rows.numbers(columns.actual().reference());
    double[] predicted = rows.numbers(columns.predicted().reference());
    double[] residuals = new double[actual.length];
    Arrays.setAll(residuals, row -> actual[row] - predicted[row]);
    return residuals;
  }
}
