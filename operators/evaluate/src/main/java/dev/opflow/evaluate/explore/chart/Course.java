package dev.opflow.evaluate.explore.chart;

import dev.opflow.api.Feedback;
import dev.opflow.api.ProblemException;
import dev.opflow.api.table.Column;
import dev.opflow.api.table.ColumnType;
import dev.opflow.api.table.Longs;
import dev.opflow.api.table.Table;
import dev.opflow.api.view.Chart;
import dev.opflow.api.view.Wording;
import dev.opflow.evaluate.explore.group.CalendarStep;
import dev.opflow.evaluate.explore.group.Grouping;
import dev.opflow.evaluate.explore.group.Levels;
import dev.opflow.evaluate.explore.group.Ranges;
import dev.opflow.prepare.fitting.Moments;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.LongStream;

/**
 * The points along the horizontal axis of a line chart: each value, or ranges where there are many.
 *
 * @param table the rows, with their numbers added where no column is followed
 * @param at where each point is drawn
 */
record Course(Table table, Chart.Axis axis, Grouping points, double[] at) {
  /** A screen has no room for more. */
  private static final int MAX_VALUES = 2_000;

  private static final int RANGES = 1_000;
  private static final int MAX_PERIODS = 20_000;

  /** The course along a column, or else along the rows; none if the column has no finite value. */
  static Optional<Course> of(Scene scene, Optional<Column> x, Optional<CalendarStep> period) {
    period.ifPresent(step -> requireFit(x, step));
    if (x.isPresent()) {
      return along(scene.table(), x.get(), period, scene.context());
    }
    Table table = scene.table();
    Column row = Column.of(table.schema().freshName("row"), ColumnType.INTEGER);
    Table numbered =
        table.with(row, Longs.of(LongStream.rangeClosed(1, table.rowCount()).toArray()));
    return along(numbered, row, period, scene.context())
        .map(course -> new Course(numbered, Chart.Axis.of("Row"), course.points, course.at));
  }

  static void requireFit(Optional<Column> x, CalendarStep period) {
    if (x.filter(column -> Defaults.isTime(column.type())).isEmpty()) {
      throw new ProblemException(
          "period", "Periods need a column of dates or timestamps on the horizontal axis.");
    }
    if (period.width(x.get().type()) < 1) {
      throw new ProblemException(
          "period",
          "\"%s\" holds dates without a time, so the shortest period is a day."
              .formatted(x.get().name()));
    }
  }

  private static Optional<Course> along(
      Table table, Column x, Optional<CalendarStep> period, Feedback feedback) {
    Optional<Levels> levels =
        period.isPresent() ? Optional.empty() : Levels.upTo(MAX_VALUES, table, x);
    if (levels.isPresent()) {

      return Optional.of(
              new Course(
                  table,
                  Chart.Axis.measuring(x),
                  Grouping.ofLevels(x, levels.get(), false),
                  levels.get().values().numbers()))
          .filter(course -> course.at.length > 0);
    }
    Moments extent = Moments.of(table, List.of(x)).getFirst();
    if (extent.count() == 0) {
      return Optional.empty();
    }
    Ranges ranges =
        period.isPresent()
            ? periods(x, extent, period.get())
            : Ranges.round(x.type(), extent.min(), extent.max(), RANGES);
    if (period.isEmpty()) {
      feedback.notice(
          "\"%s\" has too many values to draw each, so a point stands for a range of %s."
              .formatted(x.name(), ranges.step()));
    }
    Chart.Axis axis = Chart.Axis.ofColumn(x.name()).keyed(ranges.key(x, false));
    // A period goes by its start, as "March" does; a range of numbers by its middle.
    double[] at =
        x.type().isNumeric() ? ranges.middles() : Arrays.copyOf(ranges.at(), ranges.count());
    return Optional.of(new Course(table, axis, Grouping.ofRanges(x, ranges, false), at));
  }

  private static Ranges periods(Column x, Moments extent, CalendarStep period) {
    double count = (extent.max() - extent.min()) / period.width(x.type());
    if (count > MAX_PERIODS) {
      throw new ProblemException(
          "period",
          "\"%s\" spans %s of %s, but a line has at most %s. Choose a longer period."
              .formatted(
                  x.name(),
                  Wording.count((long) count, "period"),
                  period,
                  Wording.count(MAX_PERIODS, "point")));
    }
    return period.ranges(x.type(), extent.min(), extent.max());
  }
}
