package dev.opflow.evaluate.explore.chart;

import static dev.opflow.api.table.ColumnType.DATE;
import static dev.opflow.api.table.ColumnType.INTEGER;
import static dev.opflow.api.table.ColumnType.NUMBER;
import static dev.opflow.api.table.ColumnType.TIMESTAMP;

import dev.opflow.api.Category;
import dev.opflow.api.Describe;
import dev.opflow.api.Planning;
import dev.opflow.api.Port;
import dev.opflow.api.settings.Advanced;
import dev.opflow.api.settings.Default;
import dev.opflow.api.settings.Help;
import dev.opflow.api.settings.Inline;
import dev.opflow.api.settings.Label;
import dev.opflow.api.settings.OfType;
import dev.opflow.api.settings.Range;
import dev.opflow.api.table.Column;
import dev.opflow.api.table.ColumnName;
import dev.opflow.api.view.Chart;
import dev.opflow.api.view.Cloud;
import dev.opflow.api.view.ScatterMatrix;
import dev.opflow.evaluate.explore.group.Grouping;
import java.util.List;
import java.util.Optional;

/** Draws a scatter plot for each pair of some columns, and a histogram for each column. */
@Describe(
    id = "scatter-matrix",
    title = "Scatter matrix",
    category = Category.EXPLORE,
    icon = "chart-grid-dots",
    help = "Draws a scatter plot for each pair of columns, and a histogram for each column.")
public final class ScatterMatrixPlot implements Plot<ScatterMatrixPlot.Settings> {
  private static final ManyColumns COLUMNS = new ManyColumns(5, 8);
  private static final int MAX_BARS = 24;

  /** What to draw. */
  public record Settings(
      @Help("From 2 to 8 columns; by default, the first 5 that hold measurements")
          @OfType({INTEGER, NUMBER, DATE, TIMESTAMP})
          List<ColumnName> columns,
      @Inline Coloring coloring,
      @Label("Most rows")
          @Help("Of a larger table, a sample of this size is drawn")
          @Default("1000")
          @Range(min = 100, max = 5_000)
          @Advanced
          int limit) {}

  @Override
  public void plan(Settings settings, Planning planning) {
    COLUMNS.check(settings.columns(), planning.input(Port.TABLE));
  }

  @Override
  public void draw(Settings settings, Scene scene) {
    List<Column> columns = COLUMNS.choose(settings.columns(), scene);
    Grouping colors = scene.colors(settings.coloring().column(scene));
    int bars = Math.min(MAX_BARS, Distribution.barsFor(scene.table().rowCount()));
    List<Optional<Chart>> histograms =
        scene
            .context()
            .workers()
            .map(columns, column -> Histogram.chart(scene, column, colors, bars, false));
    List<Dimension> dimensions =
        columns.stream().map(column -> Dimension.of(scene, column)).toList();
    Cloud cloud = new Sampler(scene, dimensions, colors).draw(settings.limit());
    scene.context().show(new ScatterMatrix("Scatter matrix", cloud, histograms));
  }
}
