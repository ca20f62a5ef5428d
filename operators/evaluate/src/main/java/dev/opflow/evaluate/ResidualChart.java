package dev.opflow.evaluate;

import dev.opflow.api.table.Table;
import dev.opflow.api.view.Chart;
import dev.opflow.prepare.fitting.Moments;
import java.util.Arrays;
import java.util.List;
import java.util.stream.DoubleStream;

/**
 * A histogram of residuals with a Gaussian density estimate. Both come from counts in fine cells,
 * which add up over batches.
 */
final class ResidualChart {
  private static final int MIN_BARS = 5;
  private static final int MAX_BARS = 60;
  private static final int CELLS_PER_BAR = 16;
  private static final int CURVE_POINTS = 200;

  private final long rowCount;
  private final int bars;
  private final double start;
  private final double cellWidth;
  private final double bandwidth;

  ResidualChart(Moments residuals) {
    rowCount = residuals.count();
    bars = Math.clamp(Math.round(Math.sqrt((double) rowCount)), MIN_BARS, MAX_BARS);
    double range = residuals.max() - residuals.min();
    start = range > 0 ? residuals.min() : residuals.min() - 0.5;
    cellWidth = (range > 0 ? range : 1) / (bars * CELLS_PER_BAR);
    // Scott's rule, but no finer than the curve's points can follow.
    double sampleDeviation = Math.sqrt(residuals.squares() / Math.max(1, rowCount - 1));
    bandwidth =
        Math.max(sampleDeviation * Math.pow((double) rowCount, -0.2), span() / CURVE_POINTS);
  }

  Chart draw(String title, Table rows, ScoredColumns columns) {
    long[] cells =
        rows.fold(
            batch ->
                count(
                    batch.numbers(columns.actual().reference()),
                    batch.numbers(columns.predicted().reference())),
            (first, second) -> {
              Arrays.setAll(first, cell -> first[cell] + second[cell]);
              return first;
            });
    return new Chart(
        title,
        Chart.Axis.of("Actual − predicted"),
        Chart.Axis.of("Density"),
        List.of(histogram(cells), curve(cells)));
  }

  private long[] count(double[] actual, double[] predicted) {
    long[] cells = new long[bars * CELLS_PER_BAR];
    for (int row = 0; row < actual.length; row++) {
      cells[
          Math.min(cells.length - 1, (int) ((actual[row] - predicted[row] - start) / cellWidth))]++;
    }
    return cells;
  }

  private Chart.Series histogram(long[] cells) {
    double width = cellWidth * CELLS_PER_BAR;
    double[] centres = new double[bars];
    Arrays.setAll(centres, bar -> start + (bar + 0.5) * width);
    double[] heights = new double[bars];
    for (int cell = 0; cell < cells.length; cell++) {
      heights[cell / CELLS_PER_BAR] += cells[cell] / (rowCount * width);
    }
    return new Chart.Series("Residuals", Chart.Mark.BAR, centres, heights);
  }

  private Chart.Series curve(long[] cells) {
    double margin = 2 * bandwidth;
    double[] x = new double[CURVE_POINTS];
    Arrays.setAll(x, point -> start - margin + point * (span() + 2 * margin) / (CURVE_POINTS - 1));
    return new Chart.Series(
        "Density", Chart.Mark.LINE, x, DoubleStream.of(x).map(at -> density(cells, at)).toArray());
  }

  private double density(long[] cells, double at) {
    double sum = 0;
    for (int cell = 0; cell < cells.length; cell++) {
      double distance = (at - start - (cell + 0.5) * cellWidth) / bandwidth;
      if (cells[cell] > 0) {
        sum += cells[cell] * Math.exp(-distance * distance / 2);
      }
    }
    return sum / (rowCount * bandwidth * Math.sqrt(2 * Math.PI));
  }

  private double span() {
    return cellWidth * CELLS_PER_BAR * bars;
  }
}
