package dev.opflow.evaluate.explore.chart;

import dev.opflow.api.Category;
import dev.opflow.api.Describe;
import dev.opflow.api.Planning;
import dev.opflow.api.Port;
import dev.opflow.api.settings.Advanced;
import dev.opflow.api.settings.Default;
import dev.opflow.api.settings.Help;
import dev.opflow.api.settings.Inline;
import dev.opflow.api.settings.Label;
import dev.opflow.api.settings.Range;
import dev.opflow.api.table.ColumnName;
import dev.opflow.api.view.Cloud;
import dev.opflow.api.view.Parallel;
import dev.opflow.evaluate.explore.group.Grouping;
import java.util.List;

/** Draws each row as a line across an axis for each column. */
@Describe(
    id = "parallel-coordinates",
    title = "Parallel coordinates",
    category = Category.EXPLORE,
    icon = "timeline",
    help = "Draws each row as a line across many columns, to show which values occur together.")
public final class ParallelCoordinates implements Plot<ParallelCoordinates.Settings> {
  private static final ManyColumns COLUMNS = new ManyColumns(10, 20);

  /** What to draw. */
  public record Settings(
      @Help("From 2 to 20 columns; by default, the first 10 that hold measurements")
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
    List<Dimension> dimensions =
        COLUMNS.choose(settings.columns(), scene).stream()
            .map(column -> Dimension.of(scene, column))
            .toList();
    Grouping colors = scene.colors(settings.coloring().column(scene));
    Cloud cloud = new Sampler(scene, dimensions, colors).draw(settings.limit());
    scene.context().show(new Parallel("Parallel coordinates", cloud));
  }
}
