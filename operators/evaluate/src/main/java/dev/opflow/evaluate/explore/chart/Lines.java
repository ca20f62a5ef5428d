package dev.opflow.evaluate.explore.chart;

import dev.opflow.api.selection.Scale;
import dev.opflow.api.table.Column;
import dev.opflow.api.table.Numbers;
import dev.opflow.api.view.Chart;
import dev.opflow.evaluate.explore.group.Grouping;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/** Draws a statistic along a course. */
record Lines(Scene scene, Course course, Statistic statistic) {
  private static final String TITLE = "Line chart";

  /** A line for each group of one column or, without a column, of the number of rows. */
  Chart byGroup(Optional<Column> value, Grouping colors) {
    Statistic shown = value.isPresent() ? statistic : Statistic.COUNT;
    Totals totals = Totals.of(course.table(), course.points(), colors, value);
    List<Chart.Series> series = new ArrayList<>();
    // A mean alone would hide every spike. Several such bands would hide each other.
    if (shown == Statistic.MEAN && colors.count() == 1 && totals.combinesRows()) {
      series.add(band(totals));
    }
    for (int color = 0; color < colors.count(); color++) {
      series.add(line(shown, totals.of(shown, color)).colored(colors.color(color)));
    }
    Chart.Axis y =
        totals.combinesRows() || shown == Statistic.COUNT
            ? shown.axis(value)
            : Chart.Axis.ofColumn(value.orElseThrow().name());
    // Row numbers are no column, so there the values are all that rows can be selected by.
    if (course.axis().key().isEmpty() && !shown.addsUp()) {
      y = y.keyed(Scale.of(value.orElseThrow()));
    }
    return new Chart(TITLE, course.axis(), y, series)
        .coloredBy(colors.axis())
        .about(scene.subject(value.stream().toList()));
  }

  /** A line for each column. */
  Chart byColumn(List<Column> columns) {
    List<Chart.Series> series = new ArrayList<>();
    boolean combined = statistic == Statistic.COUNT;
    for (Column column : columns) {
      Totals totals =
          Totals.of(course.table(), course.points(), Grouping.NONE, Optional.of(column));
      combined |= totals.combinesRows();
      series.add(line(statistic, totals.of(statistic, 0)).colored(series.size()));
    }
    Chart.Axis names = Chart.Axis.of("").listing(columns.stream().map(Column::name).toList());
    return new Chart(TITLE, course.axis(), Chart.Axis.of(combined ? statistic.title() : ""), series)
        .coloredBy(Optional.of(names))
        .about(scene.subject(List.of()));
  }

  private Chart.Series line(Statistic shown, double[] heights) {
    int[] points = defined(heights);
    return new Chart.Series(
        shown.title(), Chart.Mark.LINE, at(course.at(), points), at(heights, points));
  }

  /** The outline runs along the least values, and back along the greatest. */
  private Chart.Series band(Totals totals) {
    double[] least = totals.of(Statistic.MIN, 0);
    int[] forth = defined(least);
    int[] back =
        IntStream.range(0, forth.length).map(step -> forth[forth.length - 1 - step]).toArray();
    return new Chart.Series(
        "Minimum to maximum",
        Chart.Mark.AREA,
        join(at(course.at(), forth), at(course.at(), back)),
        join(at(least, forth), at(totals.of(Statistic.MAX, 0), back)));
  }

  private int[] defined(double[] heights) {
    return IntStream.range(0, heights.length)
        .filter(point -> Double.isFinite(heights[point]) && Double.isFinite(course.at()[point]))
        .toArray();
  }

  private static double[] at(double[] numbers, int[] points) {
    return new Numbers(numbers).take(points).numbers();
  }

  private static double[] join(double[] first, double[] second) {
    return DoubleStream.concat(DoubleStream.of(first), DoubleStream.of(second)).toArray();
  }
}
