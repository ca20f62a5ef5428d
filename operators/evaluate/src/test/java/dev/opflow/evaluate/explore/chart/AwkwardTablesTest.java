package dev.opflow.evaluate.explore.chart;

import static dev.opflow.evaluate.explore.Samples.pick;
import static dev.opflow.evaluate.explore.Samples.selected;
import static org.assertj.core.api.Assertions.assertThat;

import dev.opflow.api.Operator;
import dev.opflow.api.table.Batch;
import dev.opflow.api.table.ColumnType;
import dev.opflow.api.table.Spelling;
import dev.opflow.api.table.Table;
import dev.opflow.api.table.Values;
import dev.opflow.api.view.Chart;
import dev.opflow.api.view.View;
import dev.opflow.evaluate.explore.Samples;
import dev.opflow.testkit.Outcome;
import dev.opflow.testkit.Trial;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.jspecify.annotations.Nullable;

class AwkwardTablesTest {
  /**
   * Up to hundreds of different values at any offset and scale, perhaps with gaps and an outlier.
   */
  private static Values column(ColumnType type, int rows, SplittableRandom random) {
    int variety = 1 + random.nextInt(random.nextBoolean() ? 4 : 900);
    double gaps = new double[] {0, 0, 0.2, 1}[random.nextInt(4)];
    int exponent = random.nextInt(4) == 0 ? random.nextInt(-300, 300) : random.nextInt(-3, 3);
    long offset = random.nextBoolean() ? 0 : random.nextInt(-20_000, 20_000);
    long stride = (long) Math.pow(10, random.nextInt(12));
    List<@Nullable String> texts = new ArrayList<>();
    for (int row = 0; row < rows; row++) {
      long value = offset + random.nextInt(variety) + (random.nextInt(150) == 0 ? 40_000 : 0);
      String text =
          switch (type) {
            case NUMBER -> value + "e" + exponent;
            case INTEGER -> Long.toString(value * stride);
            case TEXT -> "t" + value;
            case BOOLEAN -> Boolean.toString(value % 2 == 0);
            case DATE -> Spelling.ofNumber(type, (double) value);
            case TIMESTAMP -> Spelling.ofNumber(type, (double) (value * stride));
          };
      texts.add(random.nextDouble() < gaps ? null : text);
    }
    return Values.parse(type, texts);
  }

  private static Table table(long seed) {
    SplittableRandom random = new SplittableRandom(seed);
    int rows = 1 + random.nextInt(random.nextBoolean() ? 5 : 300);
    List<ColumnType> measurable =
        List.of(ColumnType.NUMBER, ColumnType.INTEGER, ColumnType.DATE, ColumnType.TIMESTAMP);
    return Samples.of(
        column(measurable.get(random.nextInt(4)), rows, random),
        column(List.of(ColumnType.values()).get(random.nextInt(6)), rows, random),
        column(ColumnType.NUMBER, rows, random));
  }

  @Property(tries = 120, seed = "11")
  void eachBarSelectsJustTheRowsThatItCounts(@ForAll long seed) {
    Table table = table(seed);
    List<Trial> trials =
        List.of(
            Trial.of(new Histogram()).settings("{column: 'a', color: 'b', density: false}"),
            Trial.of(new BarChart()).settings("{category: 'b', color: 'a'}"));
    for (Trial trial : trials) {
      for (Chart chart : trial.input(table).run().views(Chart.class)) {
        for (Chart.Series bars : chart.series()) {
          for (int bar = 0; bar < bars.y().length; bar++) {
            Batch rows =
                selected(
                    table,
                    chart.subject(),
                    pick(chart.x(), bar),
                    pick(chart.color().orElseThrow(), bars.color()));
            assertThat((double) rows.rowCount())
                .as("%s, bar %d", chart.title(), bar)
                .isEqualTo(bars.y()[bar]);
          }
        }
      }
    }
  }

  @Property(tries = 60, seed = "12")
  void everyChartDrawsOrSaysWhyNot(@ForAll long seed) {
    List<Operator<?>> charts =
        List.of(
            new Histogram(),
            new BarChart(),
            new PieChart(),
            new LineChart(),
            new ScatterPlot(),
            new ScatterMatrixPlot(),
            new BoxPlot(),
            new ParallelCoordinates());
    Table table = table(seed);
    for (Operator<?> chart : charts) {
      Outcome outcome = Trial.of(chart).input(table).run();
      assertThat(outcome.views(View.class).size() + outcome.notices().size()).isPositive();
    }
  }
}
