package dev.opflow.evaluate.explore.chart;

import dev.opflow.api.Category;
import dev.opflow.api.Describe;
import dev.opflow.api.ProblemException;
import dev.opflow.api.Suggestion;
import dev.opflow.api.settings.Advanced;
import dev.opflow.api.settings.Default;
import dev.opflow.api.settings.Help;
import dev.opflow.api.settings.Label;
import dev.opflow.api.settings.Numeric;
import dev.opflow.api.settings.Range;
import dev.opflow.api.table.Column;
import dev.opflow.api.table.ColumnName;
import dev.opflow.api.view.Chart;
import dev.opflow.evaluate.explore.group.Grouper;
import dev.opflow.evaluate.explore.group.Grouping;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;

/** Compares groups of rows by their size, or by a statistic of a column. */
@Describe(
    id = "bar-chart",
    title = "Bar chart",
    category = Category.EXPLORE,
    icon = "chart-bar",
    help = "Compares groups by their number of rows, or by the mean or sum of a column.")
public final class BarChart implements Plot<BarChart.Settings> {
  /** What to draw. */
  public record Settings(
      @Label("Bars for")
          @Help("The column whose values are the groups; by default, one with few values")
          Optional<ColumnName> category,
      @Help("The column to measure; by default, rows are counted") @Numeric
          Optional<ColumnName> value,
      @Help("What to show of the values in each group") @Default("mean") Statistic statistic,
      @Label("Colour by") @Help("Draws the groups of this column in their own colours")
          Optional<ColumnName> color,
      @Help("Put the colours on top of each other; for counts and sums") boolean stacked,
      @Label("Most groups")
          @Help("Only the largest groups are drawn")
          @Default("30")
          @Range(min = 2, max = 500)
          @Advanced
          int limit) {
    public Settings {
      if (stacked && value.isPresent() && !statistic.addsUp()) {
        throw new ProblemException(
            "stacked",
            "Only counts and sums add up, so only they can be stacked.",
            new Suggestion("Draw the bars side by side", Map.of("stacked", false)));
      }
    }
  }

  @Override
  public void draw(Settings settings, Scene scene) {
    Column category = scene.column(settings.category()).orElseGet(scene.defaults()::category);
    Optional<Column> value = scene.column(settings.value());
    value.ifPresent(scene::noticeUndrawable);
    Statistic statistic = value.isPresent() ? settings.statistic() : Statistic.COUNT;
    Grouper grouper = new Grouper(scene.table(), category, settings.limit(), scene.context());
    Grouping groups =
        statistic.addsUp()
            ? grouper.bySize(value.filter(_ -> statistic == Statistic.SUM), false)
            : grouper.byName();
    Grouping colors = scene.colors(scene.column(settings.color()));
    Totals totals = Totals.of(scene.table(), groups, colors, value);

    Chart.Axis y = statistic.axis(value);
    Chart.Mark mark = settings.stacked() ? Chart.Mark.STACKED_BAR : Chart.Mark.BAR;
    double[] positions = IntStream.range(0, groups.count()).asDoubleStream().toArray();
    List<Chart.Series> series =
        IntStream.range(0, colors.count())
            .mapToObj(
                color ->
                    new Chart.Series(y.title(), mark, positions, totals.of(statistic, color))
                        .colored(colors.color(color)))
            .toList();
    scene
        .context()
        .show(
            new Chart("Bar chart", groups.axis().orElseThrow(), y, series)
                .coloredBy(colors.axis())
                .about(scene.subject(value.stream().toList())));
  }
}
