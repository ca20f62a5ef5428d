package dev.opflow.evaluate.explore.chart;

import static dev.opflow.api.table.ColumnType.DATE;
import static dev.opflow.api.table.ColumnType.INTEGER;
import static dev.opflow.api.table.ColumnType.NUMBER;
import static dev.opflow.api.table.ColumnType.TIMESTAMP;

import dev.opflow.api.Category;
import dev.opflow.api.Describe;
import dev.opflow.api.Planning;
import dev.opflow.api.Port;
import dev.opflow.api.ProblemException;
import dev.opflow.api.settings.Default;
import dev.opflow.api.settings.Help;
import dev.opflow.api.settings.Label;
import dev.opflow.api.settings.Numeric;
import dev.opflow.api.settings.OfType;
import dev.opflow.api.table.Column;
import dev.opflow.api.table.ColumnName;
import dev.opflow.api.table.Schema;
import dev.opflow.evaluate.explore.group.CalendarStep;
import dev.opflow.evaluate.explore.group.Grouper;
import dev.opflow.evaluate.explore.group.Grouping;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Optional;

/** Draws how columns change along a time, another column or the order of the rows. */
@Describe(
    id = "line-chart",
    title = "Line chart",
    category = Category.EXPLORE,
    icon = "chart-line",
    help = "Shows how columns change over time, along another column, or from row to row.")
public final class LineChart implements Plot<LineChart.Settings> {
  /** What to draw. */
  public record Settings(
      @Label("Horizontal")
          @Help("By default, a date, a rising number, or else the order of the rows")
          @OfType({INTEGER, NUMBER, DATE, TIMESTAMP})
          Optional<ColumnName> x,
      @Label("Lines")
          @Help("The columns to draw; by default, the first that holds measurements")
          @Numeric
          List<ColumnName> y,
      @Label("One point per") @Help("Combines the rows of each period; needs a column of dates")
          Optional<Period> period,
      @Help("What to show where several rows share a point") @Default("mean") Statistic statistic,
      @Label("Colour by") @Help("Draws the groups of this column in their own colours")
          Optional<ColumnName> color) {
    public Settings {
      if (y.size() > Grouper.MAX_COLORS) {
        throw new ProblemException(
            "y", "Choose at most %d columns, not %d.".formatted(Grouper.MAX_COLORS, y.size()));
      }
    }
  }

  /** A stretch of the calendar. Weeks start on Monday. */
  public enum Period {
    HOUR(1, ChronoUnit.HOURS),
    DAY(1, ChronoUnit.DAYS),
    WEEK(1, ChronoUnit.WEEKS),
    MONTH(1, ChronoUnit.MONTHS),
    QUARTER(3, ChronoUnit.MONTHS),
    YEAR(1, ChronoUnit.YEARS);

    private final int amount;
    private final ChronoUnit unit;

    Period(int amount, ChronoUnit unit) {
      this.amount = amount;
      this.unit = unit;
    }

    CalendarStep step() {
      return new CalendarStep(amount, unit);
    }
  }

  @Override
  public void plan(Settings settings, Planning planning) {
    Schema schema = planning.input(Port.TABLE);
    Defaults.require(schema, 1, Defaults::isMeasurable, "a column of numbers or dates");
    settings
        .period()
        .ifPresent(
            period ->
                settings
                    .x()
                    .flatMap(x -> schema.find(x.name()))
                    .ifPresent(x -> Course.requireFit(Optional.of(x), period.step())));
  }

  @Override
  public void draw(Settings settings, Scene scene) {
    List<Column> chosen = scene.columns(settings.y());
    Optional<Column> x =
        scene
            .column(settings.x())
            .or(() -> scene.defaults().course().filter(column -> !chosen.contains(column)));
    x.ifPresent(scene::noticeUndrawable);
    Optional<Course> course = Course.of(scene, x, settings.period().map(Period::step));
    if (course.isEmpty()) {
      return;
    }
    List<Column> columns =
        chosen.isEmpty() && settings.statistic() != Statistic.COUNT
            ? measurement(scene, x)
            : chosen;
    columns.forEach(scene::noticeUndrawable);
    Grouping colors = scene.colors(scene.column(settings.color()));
    Lines lines = new Lines(scene, course.get(), settings.statistic());
    if (columns.isEmpty()) {
      scene.context().show(lines.byGroup(Optional.empty(), colors));
    } else if (columns.size() > 1 && settings.color().isEmpty()) {
      scene.context().show(lines.byColumn(columns));
    } else {
      columns.forEach(column -> scene.context().show(lines.byGroup(Optional.of(column), colors)));
    }
  }

  private static List<Column> measurement(Scene scene, Optional<Column> x) {
    return scene.defaults().measurements(2, 2).stream()
        .filter(column -> column.type().isNumeric() && !x.equals(Optional.of(column)))
        .limit(1)
        .toList();
  }
}
