package dev.opflow.evaluate.explore.summary;

import static dev.opflow.evaluate.explore.Samples.numbers;
import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.opflow.api.table.Batch;
import dev.opflow.api.table.Column;
import dev.opflow.api.table.ColumnType;
import dev.opflow.api.table.Table;
import dev.opflow.api.table.Values;
import dev.opflow.api.view.Matrix;
import dev.opflow.evaluate.explore.Samples;
import dev.opflow.testkit.Outcome;
import dev.opflow.testkit.Tables;
import dev.opflow.testkit.Trial;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.DoubleStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class CorrelationTest {
  private static final Trial PEARSON = Trial.of(new Correlation());
  private static final Trial SPEARMAN = PEARSON.settings("{method: 'spearman'}");

  /** With further gaps, so that each pair shares other rows. */
  private static Table penguins() {
    Table table = Samples.penguins();
    Batch rows = table.whole();
    double[] depths = Tables.numbers(table, "bill_depth_mm");
    double[] flippers = Tables.numbers(table, "flipper_length_mm");
    return table
        .with(
            Column.of("bill_depth_mm", ColumnType.NUMBER),
            numbers(344, row -> rows.values("sex").isMissing(row) ? Double.NaN : depths[row]))
        .with(
            Column.of("flipper_length_mm", ColumnType.NUMBER),
            numbers(
                344,
                row ->
                    "Dream".equals(rows.values("island").text(row)) ? Double.NaN : flippers[row]));
  }

  private static double[][] cells(Trial trial, Table table) {
    return trial.input(table).run().views(Matrix.class).getFirst().cells();
  }

  @Test
  void agreesWithPandasPairByPair() {
    assertThat(cells(PEARSON, penguins())[1])
        .containsExactly(
            new double[] {-0.228625635913, 1, -0.625883028254, -0.472015660195, -0.048181597903},
            within(1e-11));
    assertThat(cells(SPEARMAN, penguins())[2])
        .containsExactly(
            new double[] {0.872614300672, -0.544728156387, 1, 0.891857929947, 0.150360090198},
            within(1e-11));
  }

  @Test
  void listsTheStrongestPairFirst() {
    Table pairs = PEARSON.input(penguins()).run().table();
    assertThat(pairs.rowCount()).isEqualTo(10);
    assertThat(Tables.lines(pairs).get(1))
        .startsWith("flipper_length_mm,body_mass_g,0.88606817")
        .endsWith(",218");
  }

  @Test
  void aConstantColumnHasNoCorrelation() {
    Outcome outcome =
        PEARSON.input(Tables.of("x, same, y", "1, 0.1, 6", "2, 0.1, 4", "3, 0.1, 2")).run();
    assertThat(Tables.lines(outcome.table()))
        .containsExactly("column,other,correlation,rows", "x,y,-1,3");
    assertThat(outcome.notices()).singleElement().asString().contains("\"same\"");
  }

  @Test
  void aHugeValueBesideAGapCostsNoDigits() {
    Table table = Tables.of("x, y, z", "1, 1, 5", "2, 3, ", "3, 2, ", "1e14, , ", "1, , 6");
    double[][] cells = cells(PEARSON, table);
    assertThat(cells[0][1]).isCloseTo(0.5, within(1e-12));
    assertThat(cells[0][2]).as("x is constant where z has values").isNaN();
  }

  @Test
  void aWideTableShowsItsStrongestColumns() {
    SplittableRandom random = new SplittableRandom(1);
    Map<String, Values> columns = new LinkedHashMap<>();
    for (int column = 0; column < 200; column++) {
      columns.put("c" + column, numbers(50, _ -> random.nextDouble()));
    }
    columns.put("twin", requireNonNull(columns.get("c150")));
    Outcome outcome = PEARSON.input(Samples.of(columns)).run();
    assertThat(outcome.views(Matrix.class).getFirst().rowLabels())
        .hasSize(40)
        .contains("c150", "twin");
    assertThat(outcome.table().rowCount()).isEqualTo(201 * 200 / 2);
    assertThat(outcome.notices()).singleElement().asString().contains("40", "201 columns");
  }

  @Test
  void sumsOverManyBlocksAgreeWithArithmetic() {
    // Over whole turns, the correlation of two waves is the cosine of their shift.
    Table waves =
        Samples.of(
            numbers(70_000, row -> 1e6 + Math.sin(row * Math.PI / 50)),
            numbers(70_000, row -> row < 20_000 ? Double.NaN : Math.sin(row * Math.PI / 50 + 1)));
    assertThat(cells(PEARSON, waves)[0][1]).isCloseTo(Math.cos(1), within(1e-8));
  }

  @Test
  void needsTwoColumnsOfNumbers() {
    assertThatThrownBy(PEARSON.input(Tables.of("x, name", "1, a"))::run)
        .hasMessageContaining("only one");
  }

  @Property(tries = 40, seed = "7")
  void ranksCountTheSmallerNumbers(@ForAll long seed) {
    SplittableRandom random = new SplittableRandom(seed);
    double offset = random.nextBoolean() ? 0 : 1.7e15;
    double[] numbers =
        numbers(
                random.nextInt(400),
                _ ->
                    switch (random.nextInt(12)) {
                      case 0 -> Double.NaN;
                      case 1 -> random.nextGaussian() * 1e300;
                      case 2 -> -0.0;
                      default -> offset + random.nextInt(-40, 40);
                    })
            .numbers();
    double[] expected =
        DoubleStream.of(numbers)
            .map(
                number ->
                    Double.isNaN(number)
                        ? Double.NaN
                        : DoubleStream.of(numbers)
                                .map(other -> other < number ? 1 : other == number ? 0.5 : 0)
                                .sum()
                            - 0.5)
            .toArray();
    assertThat(Arrays.toString(Ranks.of(numbers))).isEqualTo(Arrays.toString(expected));
  }
}
