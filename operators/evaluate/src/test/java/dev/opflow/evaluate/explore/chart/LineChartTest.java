package dev.opflow.evaluate.explore.chart;

import static dev.opflow.evaluate.explore.Samples.numbers;
import static dev.opflow.evaluate.explore.Samples.pick;
import static dev.opflow.evaluate.explore.Samples.selected;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.opflow.api.table.Table;
import dev.opflow.api.view.Chart;
import dev.opflow.evaluate.explore.Samples;
import dev.opflow.testkit.Outcome;
import dev.opflow.testkit.Tables;
import dev.opflow.testkit.Trial;
import org.junit.jupiter.api.Test;

class LineChartTest {
  private static final Trial LINE = Trial.of(new LineChart());
  private static final Table SALES =
      Tables.of(
          "day, sold, cost",
          "2024-03-04, 4, 1",
          "2024-01-31, 1, 5",
          "2024-01-01, 2, 2",
          "2024-03-03, 8, 3");

  private static Chart chart(Trial trial, Table table) {
    return trial.input(table).run().views(Chart.class).getFirst();
  }

  @Test
  void followsTheDatesInTheirOrder() {
    Chart chart = chart(LINE, SALES);
    assertThat(chart.x().name()).isEqualTo("day");
    assertThat(chart.series())
        .singleElement()
        .satisfies(line -> assertThat(line.y()).containsExactly(2, 1, 8, 4));
  }

  @Test
  void sumsByMonthWithZeroForAnEmptyOne() {
    Chart chart =
        chart(LINE.settings("{y: ['sold', 'cost'], period: 'month', statistic: 'sum'}"), SALES);
    assertThat(chart.color().orElseThrow().categories()).containsExactly("sold", "cost");
    assertThat(chart.series().getFirst().y()).containsExactly(3, 0, 12);
    assertThat(selected(SALES, chart.subject(), pick(chart.x(), 2)).values("sold").numbers())
        .containsExactly(4, 8);
  }

  @Test
  void aWeekStartsOnMonday() {
    assertThat(
            chart(LINE.settings("{period: 'week', statistic: 'count'}"), SALES)
                .series()
                .getFirst()
                .y())
        .containsExactly(1, 0, 0, 0, 1, 0, 0, 0, 1, 1);
  }

  @Test
  void rowsThatShareAPointGiveTheMeanOfPandas() {
    Chart chart = chart(LINE.settings("{x: 'year', y: 'body_mass_g'}"), Samples.penguins());
    assertThat(chart.y().title()).isEqualTo("Mean");
    assertThat(chart.series().getLast().y())
        .containsExactly(
            new double[] {4124.541284404, 4266.666666667, 4210.294117647}, within(1e-8));
  }

  @Test
  void aSpikeInALongSignalStaysInSight() {
    Table signal = Samples.of(numbers(100_000, row -> row == 77_777 ? 500 : Math.sin(row)));
    Outcome outcome = LINE.input(signal).run();
    Chart chart = outcome.views(Chart.class).getFirst();
    assertThat(chart.series().getLast().x().length).isBetween(500, 2_000);
    assertThat(chart.series().getFirst().y()).contains(500);
    assertThat(outcome.notices()).singleElement().asString().contains("a range of 100");
    assertThat(selected(signal, chart.subject(), pick(chart.y(), 400, 600)).rowCount()).isOne();
  }

  @Test
  void aPeriodThatDoesNotFitIsRefused() {
    assertThatThrownBy(LINE.settings("{x: 'sold', period: 'day'}").input(SALES)::run)
        .hasMessageContaining("dates");
    assertThatThrownBy(LINE.settings("{period: 'hour'}").input(SALES)::run)
        .hasMessageContaining("a day");
    assertThatThrownBy(
            LINE.settings("{period: 'day'}").input(Tables.of("day", "1900-01-01", "2024-01-01"))
                ::run)
        .hasMessageContaining("longer period");
  }
}
