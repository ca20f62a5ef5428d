package dev.opflow.evaluate.explore.chart;

import dev.opflow.api.Category;
import dev.opflow.api.Describe;
import dev.opflow.api.ProblemException;
import dev.opflow.api.settings.Help;
import dev.opflow.api.settings.Label;
import dev.opflow.api.settings.Numeric;
import dev.opflow.api.table.Column;
import dev.opflow.api.table.ColumnName;
import dev.opflow.api.view.Chart;
import dev.opflow.api.view.Pie;
import dev.opflow.api.view.Wording;
import dev.opflow.evaluate.explore.group.Grouper;
import dev.opflow.evaluate.explore.group.Grouping;
import java.util.Optional;

/** Draws each group's share of the rows, or of a column's sum. */
@Describe(
    id = "pie-chart",
    title = "Pie chart",
    category = Category.EXPLORE,
    icon = "chart-pie",
    help = "Shows each group's share of the rows, or of the sum of a column.")
public final class PieChart implements Plot<PieChart.Settings> {
  /** What to draw. */
  public record Settings(
      @Label("Slices for")
          @Help("The column whose values are the groups; by default, one with few values")
          Optional<ColumnName> category,
      @Help("The column to add up; by default, rows are counted") @Numeric
          Optional<ColumnName> value) {}

  @Override
  public void draw(Settings settings, Scene scene) {
    Column category = scene.column(settings.category()).orElseGet(scene.defaults()::category);
    Optional<Column> value = scene.column(settings.value());
    value.ifPresent(scene::noticeUndrawable);
    Grouping groups =
        new Grouper(scene.table(), category, Grouper.MAX_COLORS, scene.context())
            .bySize(value, true);
    Chart.Axis slices = groups.axis().orElseThrow();
    double[] sizes = Totals.of(scene.table(), groups, Grouping.NONE, value).of(Statistic.SUM, 0);
    for (int slice = 0; slice < sizes.length; slice++) {
      if (sizes[slice] < 0) {
        throw new ProblemException(
            "value",
            "\"%s\" adds up to %s for \"%s\", but a slice cannot be negative. Use a bar chart."
                .formatted(
                    value.orElseThrow().name(),
                    Wording.number(sizes[slice]),
                    slices.categories().get(slice)));
      }
    }
    scene
        .context()
        .show(
            new Pie(
                "Pie chart",
                slices,
                Statistic.SUM.axis(value),
                sizes,
                scene.subject(value.stream().toList())));
  }
}
