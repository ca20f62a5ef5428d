package dev.opflow.evaluate.explore.chart;

import static dev.opflow.evaluate.explore.Samples.numbers;
import static dev.opflow.evaluate.explore.Samples.pick;
import static dev.opflow.evaluate.explore.Samples.selected;
import static dev.opflow.evaluate.explore.Samples.texts;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.opflow.api.table.Longs;
import dev.opflow.api.table.Table;
import dev.opflow.api.view.Boxes;
import dev.opflow.api.view.Chart;
import dev.opflow.api.view.Pie;
import dev.opflow.evaluate.explore.Samples;
import dev.opflow.testkit.Outcome;
import dev.opflow.testkit.Tables;
import dev.opflow.testkit.Trial;
import java.util.stream.DoubleStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class GroupChartsTest {
  private static final Table PENGUINS = Samples.penguins();
  private static final Trial BARS = Trial.of(new BarChart());
  private static final Trial PIE = Trial.of(new PieChart());
  private static final Trial BOXES = Trial.of(new BoxPlot());

  @Test
  void barsCountTheFirstCategoryFromTheLargestDown() {
    Chart chart = BARS.input(PENGUINS).run().views(Chart.class).getFirst();
    assertThat(chart.x().categories()).containsExactly("Adelie", "Gentoo", "Chinstrap");
    assertThat(chart.series().getFirst().y()).containsExactly(152, 124, 68);
  }

  @Test
  void barsGiveTheMeansOfPandasAndSelectTheRowsBehindThem() {
    Chart chart =
        BARS.settings("{value: 'body_mass_g', color: 'sex'}")
            .input(PENGUINS)
            .run()
            .views(Chart.class)
            .getFirst();
    Chart.Axis sex = chart.color().orElseThrow();
    assertThat(sex.categories()).containsExactly("female", "male", "(empty)");
    assertThat(chart.series().getFirst().y())
        .containsExactly(
            new double[] {3368.835616438, 3527.205882353, 4679.741379310}, within(1e-8));
    assertThat(chart.series().getLast().y()[1]).isNaN();
    double[] masses =
        selected(PENGUINS, chart.subject(), pick(chart.x(), 0), pick(sex, 2))
            .values("body_mass_g")
            .numbers();
    assertThat(DoubleStream.of(masses).average()).hasValue(3540);
  }

  @Test
  void meansCannotBeStacked() {
    assertThatThrownBy(BARS.settings("{value: 'year', stacked: true}").input(PENGUINS)::run)
        .hasMessageContaining("Only counts and sums");
  }

  @Test
  void ofThousandsOfCategoriesTheLargestAreDrawn() {
    Table table =
        Samples.of(
            texts(9_000, row -> row < 4_000 ? "common" : "v" + row),
            numbers(9_000, row -> row == 8_000 ? 1e6 : 1));
    Outcome bars = BARS.input(table).run();
    assertThat(bars.views(Chart.class).getFirst().x().categories())
        .hasSize(30)
        .startsWith("common", "v4000");
    assertThat(bars.notices())
        .singleElement()
        .asString()
        .contains("5,001 different values", "30 commonest");

    Pie pie =
        PIE.settings("{category: 'a', value: 'b'}").input(table).run().views(Pie.class).getFirst();
    assertThat(pie.slices().categories())
        .hasSize(10)
        .startsWith("v8000", "common")
        .endsWith("(other)");
    assertThat(pie.sizes()).startsWith(1e6, 4_000).endsWith(4_992);
  }

  @Test
  void manyNumbersAreGroupedInRanges() {
    Table table = Samples.of(Longs.of(LongStream.range(0, 100).toArray()));
    Pie pie = PIE.input(table).run().views(Pie.class).getFirst();
    assertThat(pie.slices().categories())
        .containsExactly("0 – 19", "20 – 39", "40 – 59", "60 – 79", "80 – 99");
  }

  @Test
  void aNegativeSliceIsRefusedByName() {
    assertThatThrownBy(
            PIE.settings("{category: 'shop', value: 'gain'}")
                    .input(Tables.of("shop, gain", "a, 3", "b, -2"))
                ::run)
        .hasMessageContaining("-2 for \"b\"");
  }

  @Test
  void boxesHaveTheQuartilesOfPandasAndTukeysWhiskers() {
    Boxes boxes =
        BOXES
            .settings("{column: 'body_mass_g'}")
            .input(PENGUINS)
            .run()
            .views(Boxes.class)
            .getFirst();
    assertThat(boxes.x().categories()).containsExactly("Adelie", "Chinstrap", "Gentoo");
    assertThat(boxes.boxes().get(1))
        .usingRecursiveComparison()
        .isEqualTo(new Boxes.Box(68, 2900, 3487.5, 3700, 3950, 4550, new double[] {2700, 4800}, 2));
    assertThat(selected(PENGUINS, boxes.subject(), pick(boxes.x(), 0)).rowCount()).isEqualTo(151);
  }

  @Test
  void manyOutliersAreThinnedButKeepTheFarthest() {
    Outcome outcome = BOXES.input(Samples.of(numbers(5_000, row -> row % 10 == 1 ? row : 0))).run();
    Boxes.Box box = outcome.views(Boxes.class).getFirst().boxes().getFirst();
    assertThat(box.outlierCount()).isEqualTo(500);
    assertThat(box.outliers()).hasSize(100).startsWith(1).endsWith(4_991);
    assertThat(outcome.notices()).singleElement().asString().contains("sample");
  }
}
