package dev.opflow.evaluate.explore.chart;

import dev.opflow.api.Category;
import dev.opflow.api.Describe;
import dev.opflow.api.Planning;
import dev.opflow.api.Port;
import dev.opflow.api.ProblemException;
import dev.opflow.api.settings.Advanced;
import dev.opflow.api.settings.Default;
import dev.opflow.api.settings.Help;
import dev.opflow.api.settings.Inline;
import dev.opflow.api.settings.Label;
import dev.opflow.api.settings.Range;
import dev.opflow.api.table.Column;
import dev.opflow.api.table.ColumnName;
import dev.opflow.api.table.Role;
import dev.opflow.api.view.Chart;
import dev.opflow.api.view.Cloud;
import dev.opflow.api.view.Wording;
import dev.opflow.evaluate.explore.group.Grouping;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.DoubleStream;

/** Draws a dot for each row, by two columns. */
@Describe(
    id = "scatter-plot",
    title = "Scatter plot",
    category = Category.EXPLORE,
    icon = "chart-dots",
    help = "Draws a dot for each row, to show how two columns go together.")
public final class ScatterPlot implements Plot<ScatterPlot.Settings> {
  /** What to draw. */
  public record Settings(
      @Label("Horizontal") @Help("By default, a column that holds measurements")
          Optional<ColumnName> x,
      @Label("Vertical") @Help("By default, a column that holds measurements")
          Optional<ColumnName> y,
      @Inline Coloring coloring,
      @Label("Logarithmic horizontal axis") @Help("Spreads out small positive numbers") @Advanced
          boolean logX,
      @Label("Logarithmic vertical axis") @Help("Spreads out small positive numbers") @Advanced
          boolean logY,
      @Label("Most rows")
          @Help("Of a larger table, a sample of this size is drawn")
          @Default("5000")
          @Range(min = 100, max = 50_000)
          @Advanced
          int limit) {}

  @Override
  public void plan(Settings settings, Planning planning) {
    int open = (settings.x().isEmpty() ? 1 : 0) + (settings.y().isEmpty() ? 1 : 0);
    Defaults.require(
        planning.input(Port.TABLE),
        open,
        Defaults::isMeasurable,
        open == 1 ? "a column of numbers or dates" : "two columns of numbers or dates");
  }

  @Override
  public void draw(Settings settings, Scene scene) {
    List<Column> columns = columns(settings, scene);
    scene.noticeUndrawable(
        columns.stream().filter(column -> Defaults.isMeasurable(column.type())).toList());
    List<Dimension> dimensions =
        List.of(
            dimension(scene, columns.getFirst(), settings.logX(), "logX"),
            dimension(scene, columns.getLast(), settings.logY(), "logY"));
    Grouping colors = scene.colors(settings.coloring().column(scene));
    Cloud cloud = new Sampler(scene, dimensions, colors).draw(settings.limit());
    List<Chart.Series> series = new ArrayList<>();
    for (Cloud.Swarm swarm : cloud.swarms()) {
      series.add(
          new Chart.Series("Rows", Chart.Mark.DOT, swarm.positions()[0], swarm.positions()[1])
              .colored(colors.color(series.size())));
    }
    scene
        .context()
        .show(
            new Chart(
                "Scatter plot",
                cloud.axes().getFirst(),
                cloud.axes().getLast(),
                series,
                cloud.color(),
                cloud.subject(),
                cloud.sample()));
  }

  /** The horizontal column, and the vertical one. A label belongs on the vertical axis. */
  private static List<Column> columns(Settings settings, Scene scene) {
    Optional<Column> x = scene.column(settings.x());
    Optional<Column> y = scene.column(settings.y());
    if (x.isPresent() && y.isPresent()) {
      return List.of(x.get(), y.get());
    }
    List<Column> best = scene.defaults().measurements(2, 2);
    if (x.isEmpty() && y.isEmpty()) {
      return best.getFirst().role() == Role.LABEL ? best.reversed() : best;
    }
    Column chosen = x.or(() -> y).orElseThrow();
    Column other = chosen.equals(best.getFirst()) ? best.getLast() : best.getFirst();
    return List.of(x.orElse(other), y.orElse(other));
  }

  private static Dimension dimension(
      Scene scene, Column column, boolean logarithmic, String setting) {

    Dimension dimension = Dimension.of(scene, column);
    if (!logarithmic) {
      return dimension;
    }
    if (!column.type().isNumeric()) {
      throw new ProblemException(
          setting,
          "\"%s\" does not hold numbers, so its axis cannot be logarithmic."
              .formatted(column.name()));
    }
    long unplaced =
        scene
            .table()
            .fold(
                batch ->
                    DoubleStream.of(batch.numbers(column.reference()))
                        .filter(number -> number <= 0)
                        .count(),
                Long::sum);
    if (unplaced > 0) {
      scene
          .context()
          .notice(
              "The logarithmic axis leaves out %s where \"%s\" is 0 or less."
                  .formatted(Wording.count(unplaced, "row"), column.name()));
    }
    return dimension.logarithmic();
  }
}
