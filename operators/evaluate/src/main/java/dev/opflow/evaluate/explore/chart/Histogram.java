package dev.opflow.evaluate.explore.chart;

import static dev.opflow.api.table.ColumnType.DATE;
import static dev.opflow.api.table.ColumnType.INTEGER;
import static dev.opflow.api.table.ColumnType.NUMBER;
import static dev.opflow.api.table.ColumnType.TIMESTAMP;

import dev.opflow.api.Category;
import dev.opflow.api.Describe;
import dev.opflow.api.Planning;
import dev.opflow.api.Port;
import dev.opflow.api.settings.Default;
import dev.opflow.api.settings.Help;
import dev.opflow.api.settings.Label;
import dev.opflow.api.settings.OfType;
import dev.opflow.api.settings.Range;
import dev.opflow.api.table.Column;
import dev.opflow.api.table.ColumnName;
import dev.opflow.api.table.Table;
import dev.opflow.api.view.Chart;
import dev.opflow.evaluate.explore.group.Grouping;
import dev.opflow.evaluate.explore.group.Ranges;
import dev.opflow.evaluate.explore.group.Spread;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** Draws how the numbers or dates of a column are spread. */
@Describe(
    id = "histogram",
    title = "Histogram",
    category = Category.EXPLORE,
    icon = "chart-histogram",
    help =
        "Shows how the numbers or dates of a column are spread, as bars with a smooth density curve.")
public final class Histogram implements Plot<Histogram.Settings> {
  /** What to draw. */
  public record Settings(
      @Help("The column to draw; by default, the first that holds measurements")
          @OfType({INTEGER, NUMBER, DATE, TIMESTAMP})
          Optional<ColumnName> column,
      @Label("Colour by") @Help("Draws the groups of this column in their own colours")
          Optional<ColumnName> color,
      @Help("About how many bars to draw; their edges are round numbers") @Range(min = 1, max = 500)
          Optional<Integer> bars,
      @Label("Density curve") @Help("Draw a smooth curve over the bars") @Default("true")
          boolean density) {}

  @Override
  public void plan(Settings settings, Planning planning) {
    Defaults.require(
        planning.input(Port.TABLE), 1, Defaults::isMeasurable, "a column of numbers or dates");
  }

  @Override
  public void draw(Settings settings, Scene scene) {
    Column column =
        scene
            .column(settings.column())
            .orElseGet(() -> scene.defaults().measurements(1, 1).getFirst());
    scene.noticeUndrawable(column);
    Grouping colors = scene.colors(scene.column(settings.color()));
    int bars = settings.bars().orElse(Distribution.barsFor(scene.table().rowCount()));
    chart(scene, column, colors, bars, settings.density()).ifPresent(scene.context()::show);
  }

  /** The histogram of all rows; none if the column has no finite number. */
  static Optional<Chart> chart(
      Scene scene, Column column, Grouping colors, int bars, boolean withCurves) {
    Optional<Ranges> found =
        Spread.of(scene.table(), column).map(spread -> spread.withoutOutliers(bars));
    if (found.isEmpty()) {
      return Optional.empty();
    }
    Ranges ranges = found.get();
    List<Distribution> groups = distributions(scene.table(), column, colors, ranges);
    List<Chart.Series> series = new ArrayList<>();
    for (int group = 0; group < groups.size(); group++) {
      int color = colors.color(group);
      series.add(groups.get(group).bars().colored(color));
      if (withCurves) {
        groups.get(group).curve().ifPresent(curve -> series.add(curve.colored(color)));
      }
    }
    Chart.Axis x = Chart.Axis.ofColumn(column.name()).keyed(ranges.key(column, false));
    return Optional.of(
        new Chart("Histogram", x, Chart.Axis.of("Rows"), series)
            .coloredBy(colors.axis())
            .about(scene.subject(List.of())));
  }

  private static List<Distribution> distributions(
      Table table, Column column, Grouping colors, Ranges ranges) {
    return table.fold(
        batch ->
            Distribution.of(
                ranges, batch.numbers(column.reference()), colors.positions(batch), colors.count()),
        (first, second) ->
            IntStream.range(0, first.size())
                .mapToObj(group -> first.get(group).absorb(second.get(group)))
                .toList());
  }
}
