package dev.opflow.evaluate.explore.chart;

import static dev.opflow.evaluate.explore.Samples.numbers;
import static dev.opflow.evaluate.explore.Samples.pick;
import static dev.opflow.evaluate.explore.Samples.selected;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.opflow.api.selection.Bins;
import dev.opflow.api.table.ColumnType;
import dev.opflow.api.table.Longs;
import dev.opflow.api.table.Table;
import dev.opflow.api.table.Values;
import dev.opflow.api.view.Chart;
import dev.opflow.evaluate.explore.Samples;
import dev.opflow.testkit.Outcome;
import dev.opflow.testkit.Tables;
import dev.opflow.testkit.Trial;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.stream.DoubleStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class HistogramTest {
  private static final Trial HISTOGRAM = Trial.of(new Histogram());

  private static Chart chart(Trial trial, Table table) {
    return trial.input(table).run().views(Chart.class).getFirst();
  }

  private static Bins bins(Chart chart) {
    return (Bins) chart.x().key().orElseThrow();
  }

  @Test
  void countsAsNumPyDoesAndSmoothsAsSciPyDoes() {
    Chart chart = chart(HISTOGRAM.settings("{column: 'body_mass_g'}"), Samples.penguins());
    assertThat(bins(chart).edges()).startsWith(2600, 2800).endsWith(6400);
    assertThat(chart.series().getFirst().y())
        .containsExactly(1, 8, 14, 27, 40, 39, 36, 23, 22, 20, 28, 17, 14, 14, 17, 11, 7, 3, 1);
    Chart.Series curve = chart.series().getLast();
    Map.of(3000, 13.5994, 3700, 35.0863, 5000, 17.3152)
        .forEach(
            (mass, rows) -> assertThat(heightAt(curve, mass)).isCloseTo(rows, within(0.03 * rows)));
  }

  private static double heightAt(Chart.Series curve, double x) {
    int after = -Arrays.binarySearch(curve.x(), x) - 1;
    double share = (x - curve.x()[after - 1]) / (curve.x()[after] - curve.x()[after - 1]);
    return curve.y()[after - 1] + share * (curve.y()[after] - curve.y()[after - 1]);
  }

  @Test
  void aFarOutlierGetsAnOpenBarAndSqueezesNothing() {
    Table table = Samples.of(numbers(200, row -> row == 7 ? 99_999 : row / 20.0));
    Chart chart = chart(HISTOGRAM, table);
    double[] counts = chart.series().getFirst().y();
    assertThat(bins(chart).openAbove()).isTrue();
    assertThat(DoubleStream.of(counts).max().orElseThrow()).isLessThanOrEqualTo(40);
    assertThat(
            selected(table, chart.subject(), pick(chart.x(), counts.length - 1))
                .values("a")
                .numbers())
        .containsExactly(99_999);
  }

  @Test
  void datesFallIntoCalendarMonths() {
    long start = LocalDate.of(2024, 1, 1).toEpochDay();
    Table year =
        Samples.of(new Longs(ColumnType.DATE, LongStream.range(start, start + 366).toArray()));
    assertThat(chart(HISTOGRAM, year).series().getFirst().y())
        .containsExactly(31, 29, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31);
  }

  @Test
  void aConstantColumnIsOneBarWithoutACurve() {
    assertThat(chart(HISTOGRAM, Tables.of("x", "2.5", "2.5")).series())
        .singleElement()
        .satisfies(bars -> assertThat(bars.y()).containsExactly(2));
  }

  @Test
  void saysWhatItCannotDraw() {
    Outcome outcome = HISTOGRAM.input(Tables.of("x:number, y", ", a", "Infinity, b")).run();
    assertThat(outcome.views(Chart.class)).isEmpty();
    assertThat(outcome.notices())
        .containsExactly("The chart leaves out 2 rows where \"x\" is empty or infinite.");
    assertThatThrownBy(HISTOGRAM.input(Tables.of("name", "a"))::run)
        .hasMessageContaining("numbers or dates");
  }

  @Test
  void passesOverIdentifiersAndConstantsByDefault() {
    Map<String, Values> columns = new LinkedHashMap<>();
    columns.put("number", Longs.of(LongStream.range(0, 99).toArray()));
    columns.put("customerID", numbers(99, row -> row * 7 % 50));
    columns.put("same", numbers(99, _ -> 3));
    columns.put("price", numbers(99, Math::sin));
    assertThat(chart(HISTOGRAM, Samples.of(columns)).x().name()).isEqualTo("price");
  }

  @Test
  void leavesOutRowsThatAResamplerAdded() {
    Table table = Tables.of("x, mark:sampling", "1, ", "1, added", "1, skipped");
    Chart chart = chart(HISTOGRAM, table);
    assertThat(chart.series().getFirst().y()).containsExactly(2);
    assertThat(selected(table, chart.subject(), pick(chart.x(), 0)).rowCount()).isEqualTo(2);
  }
}
