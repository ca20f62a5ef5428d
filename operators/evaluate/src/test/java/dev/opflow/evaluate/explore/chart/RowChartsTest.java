package dev.opflow.evaluate.explore.chart;

import static dev.opflow.evaluate.explore.Samples.numbers;
import static dev.opflow.evaluate.explore.Samples.pick;
import static dev.opflow.evaluate.explore.Samples.selected;
import static dev.opflow.evaluate.explore.Samples.texts;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.opflow.api.table.Table;
import dev.opflow.api.view.Chart;
import dev.opflow.api.view.Cloud;
import dev.opflow.api.view.Parallel;
import dev.opflow.api.view.ScatterMatrix;
import dev.opflow.evaluate.explore.Samples;
import dev.opflow.testkit.Outcome;
import dev.opflow.testkit.Tables;
import dev.opflow.testkit.Trial;
import java.util.Arrays;
import java.util.List;
import java.util.stream.DoubleStream;
import org.junit.jupiter.api.Test;

class RowChartsTest {
  private static final Trial SCATTER = Trial.of(new ScatterPlot());
  private static final Table LARGE =
      Samples.of(
          numbers(100_000, row -> row == 91_234 ? 50 : Math.sin(row)),
          numbers(100_000, row -> row / 1e3),
          texts(100_000, row -> row % 10_000 == 5 ? "rare" : row % 4 == 0 ? "quarter" : "most"));

  private static Chart chart(Trial trial, Table table) {
    return trial.input(table).run().views(Chart.class).getFirst();
  }

  @Test
  void aSmallTableIsDrawnWholeAndColouredAtOnce() {
    Chart chart = chart(SCATTER, Samples.penguins());
    assertThat(List.of(chart.x().name(), chart.y().name(), chart.color().orElseThrow().name()))
        .containsExactly("bill_length_mm", "bill_depth_mm", "species");
    assertThat(chart.series()).extracting(dots -> dots.x().length).containsExactly(151, 68, 123);
    assertThat(chart.sample()).isEmpty();
    assertThat(SCATTER.input(Samples.penguins()).run().notices())
        .containsExactly(
            "The chart leaves out 2 rows where \"bill_length_mm\" or \"bill_depth_mm\" is empty.");
    assertThat(chart(SCATTER.settings("{oneColor: true}"), Samples.penguins()).series()).hasSize(1);
  }

  @Test
  void aSampleKeepsTheSharesTheExtremesAndARareGroup() {
    Outcome outcome = SCATTER.settings("{color: 'c'}").input(LARGE).run();
    Chart chart = outcome.views(Chart.class).getFirst();
    assertThat(chart.sample().orElseThrow().drawn()).isBetween(4_996L, 5_000L);
    assertThat(chart.series().get(0).x()).contains(50);
    assertThat(chart.series().get(1).x().length).isCloseTo(1_250, within(10));
    assertThat(chart.series().get(2).x()).hasSize(10);
    assertThat(DoubleStream.of(chart.series().get(0).y()).average().orElseThrow())
        .isCloseTo(50, within(0.1));
    assertThat(outcome.notices()).singleElement().asString().contains("sample", "100,000 rows");
    assertThat(selected(LARGE, chart.subject(), pick(chart.y(), 10, 20)).rowCount())
        .isEqualTo(10_001);
  }

  @Test
  void theSampleDependsOnTheSeedAlone() {
    Table table = Samples.of(numbers(400, Math::sin), numbers(400, Math::cos));
    Trial trial = SCATTER.settings("{limit: 100}");
    double[] drawn = chart(trial, table).series().getFirst().x();
    assertThat(chart(trial.threads(3), Tables.inUnevenBatches(table)).series().getFirst().x())
        .isEqualTo(drawn);
    assertThat(chart(trial.seed(1), table).series().getFirst().x()).isNotEqualTo(drawn);
  }

  @Test
  void aLogarithmicAxisSaysWhatItLeavesOut() {
    Outcome outcome =
        SCATTER
            .settings("{x: 'x', y: 'y', logX: true}")
            .input(Tables.of("x, y", "0, 1", "10, 2"))
            .run();
    assertThat(outcome.views(Chart.class).getFirst().series().getFirst().x()).containsExactly(10);
    assertThat(outcome.notices()).singleElement().asString().contains("1 row", "0 or less");
  }

  @Test
  void aScatterMatrixCountsAllRowsOnItsDiagonal() {
    ScatterMatrix matrix =
        Trial.of(new ScatterMatrixPlot()).input(LARGE).run().views(ScatterMatrix.class).getFirst();
    assertThat(matrix.cloud().sample().orElseThrow().drawn()).isLessThanOrEqualTo(1_000);
    assertThat(
            matrix.histograms().getFirst().orElseThrow().series().stream()
                .flatMapToDouble(bars -> DoubleStream.of(bars.y()))
                .sum())
        .isEqualTo(100_000);
  }

  @Test
  void parallelAxesTakeTextAndKeepRowsWithAGap() {
    Table table = Tables.of("x, kind, y", "1.5, b, 3", ", a, 4");
    Trial trial = Trial.of(new ParallelCoordinates()).input(table);
    Cloud cloud =
        trial
            .settings("{columns: ['x', 'kind', 'y']}")
            .run()
            .views(Parallel.class)
            .getFirst()
            .cloud();
    assertThat(Arrays.deepToString(cloud.swarms().getFirst().positions()))
        .isEqualTo("[[1.5, NaN], [1.0, 0.0], [3.0, 4.0]]");
    assertThatThrownBy(trial.settings("{columns: 'x'}")::run).hasMessageContaining("from 2 to 20");
  }
}
