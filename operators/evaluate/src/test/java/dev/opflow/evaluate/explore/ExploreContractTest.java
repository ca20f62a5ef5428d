package dev.opflow.evaluate.explore;

import dev.opflow.api.table.Table;
import dev.opflow.evaluate.explore.chart.BarChart;
import dev.opflow.evaluate.explore.chart.BoxPlot;
import dev.opflow.evaluate.explore.chart.Histogram;
import dev.opflow.evaluate.explore.chart.LineChart;
import dev.opflow.evaluate.explore.chart.ParallelCoordinates;
import dev.opflow.evaluate.explore.chart.PieChart;
import dev.opflow.evaluate.explore.chart.ScatterMatrixPlot;
import dev.opflow.evaluate.explore.chart.ScatterPlot;
import dev.opflow.evaluate.explore.summary.Correlation;
import dev.opflow.evaluate.explore.summary.DescribeColumns;
import dev.opflow.testkit.OperatorContract;
import dev.opflow.testkit.Tables;
import dev.opflow.testkit.Trial;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

class ExploreContractTest implements OperatorContract {
  private static final Table TABLE =
      Tables.of(
          """
          day,        kind:label, size, weight, part:part
          2024-01-30, a,          1,    2.5,    train
          2024-01-31, b,          4,    ,       train
          2024-02-01, a,          2,    3.5,    train
          2024-02-01, ,           8,    9,      train
          ,           b,          5,    4,      train
          2024-03-09, a,          3,    1,      test
          """);

  @Override
  public List<Trial> examples(Path folder) {
    return Stream.of(
            Trial.of(new DescribeColumns()),
            Trial.of(new Correlation()),
            Trial.of(new Correlation()).settings("{method: 'spearman'}"),
            Trial.of(new Histogram()),
            Trial.of(new BarChart()),
            Trial.of(new PieChart()),
            Trial.of(new LineChart()),
            Trial.of(new ScatterPlot()),
            Trial.of(new ScatterMatrixPlot()),
            Trial.of(new BoxPlot()),
            Trial.of(new ParallelCoordinates()))
        .map(trial -> trial.input(TABLE))
        .toList();
  }
}
