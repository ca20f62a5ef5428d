package dev.opflow.prepare.generate;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.opflow.api.table.Batch;
import dev.opflow.api.table.ColumnName;
import dev.opflow.api.table.Schema;
import dev.opflow.api.table.Table;
import dev.opflow.api.view.Grid;
import dev.opflow.prepare.Samples;
import dev.opflow.testkit.OperatorContract;
import dev.opflow.testkit.Outcome;
import dev.opflow.testkit.Tables;
import dev.opflow.testkit.Trial;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class GenerateDataTest implements OperatorContract {
  private static final Trial GENERATE = Trial.of(new GenerateData());
  private static final ColumnName LABEL = new ColumnName("label");

  @Override
  public List<Trial> examples(Path folder) {
    return Samples.variants(
        GENERATE.setting("rows", 60),
        "{}",
        "{features: 1, classes: 3}",
        "{kind: 'regression'}",
        "{kind: 'moons'}",
        "{kind: 'spirals', classes: 3}");
  }

  private static Table generated(String settings) {
    return GENERATE.settings(settings).run().table();
  }

  @Test
  void classesGetExactlyTheirShares() {
    Table table = generated("{shares: [40, 25, 20, 10, 5]}");
    assertThat(table.schema().features()).hasSize(10);
    assertThat(table.counts(LABEL))
        .isEqualTo(Map.of("c1", 400L, "c2", 250L, "c3", 200L, "c4", 100L, "c5", 50L));
    assertThat(generated("{rows: 10, shares: [0.001, 1000, 0.001]}").counts(LABEL))
        .isEqualTo(Map.of("c1", 1L, "c2", 8L, "c3", 1L));
  }

  @Test
  void withoutNoiseEveryClusterIsAPointOfItsOwn() {
    for (int features : new int[] {1, 2, 3, 12}) {
      Table table =
          GENERATE
              .settings("{classes: 5, clusters: 2, noise: 0}")
              .setting("features", features)
              .run()
              .table();
      Table points = table.withSchema(Schema.of(table.schema().features()));
      assertThat(Set.copyOf(Tables.lines(points))).hasSize(1 + 10);
      assertThat(Set.copyOf(Tables.lines(table))).hasSize(1 + 10);
    }
  }

  @Test
  void theLabelOfARegressionIsTheSumThatIsShown() {
    Outcome outcome =
        GENERATE
            .settings("{kind: 'regression', rows: 20, features: 3, informative: 2, noise: 0}")
            .run();
    double[] weights =
        outcome.views(Grid.class).getFirst().rows().stream()
            .mapToDouble(row -> Double.parseDouble(row.getLast()))
            .toArray();
    assertThat(weights[2]).isZero();
    double[] first = Tables.numbers(outcome.table(), "x1");
    double[] second = Tables.numbers(outcome.table(), "x2");
    assertThat(Tables.numbers(outcome.table(), "label"))
        .doesNotHaveDuplicates()
        .containsExactly(
            IntStream.range(0, 20)
                .mapToDouble(row -> weights[0] * first[row] + weights[1] * second[row])
                .toArray(),
            within(1e-12));
  }

  @Test
  void moonsLieOnTheirCirclesAndSpiralsOnTheirArms() {
    Batch moons = generated("{kind: 'moons', noise: 0, rows: 50}").whole();
    Batch spirals = generated("{kind: 'spirals', noise: 0, rows: 50}").whole();
    for (int row = 0; row < 50; row++) {
      double shift = "c1".equals(moons.values("label").text(row)) ? 0 : 1;
      assertThat(
              Math.hypot(
                  moons.values("x1").numbers()[row] - shift,
                  moons.values("x2").numbers()[row] - shift / 2))
          .isCloseTo(1, within(1e-12));
      double x = spirals.values("x1").numbers()[row];
      double radius = Math.hypot(x, spirals.values("x2").numbers()[row]);
      double side = "c1".equals(spirals.values("label").text(row)) ? 1 : -1;
      assertThat(x).isCloseTo(side * radius * Math.cos(3 * Math.PI * radius), within(1e-9));
    }
  }

  @Test
  void anotherSampleHasOtherRowsButTheSameRule() {
    List<String> first = Tables.lines(generated("{noise: 0, classes: 4}"));
    List<String> second = Tables.lines(generated("{noise: 0, classes: 4, sample: 2}"));
    assertThat(second).isNotEqualTo(first).hasSameElementsAs(first);
  }

  @Test
  void contradictionsAndHugeTablesAreRefusedWhilePlanning() {
    assertThatThrownBy(() -> generated("{classes: 3, shares: [1, 2]}"))
        .hasMessageContaining("2 shares");
    assertThatThrownBy(() -> generated("{informative: 11}")).hasMessageContaining("11 informative");
    assertThatThrownBy(() -> generated("{rows: 2, classes: 3}"))
        .hasMessageContaining("needs a row");
    assertThatThrownBy(() -> generated("{rows: 100000000, features: 10000}"))
        .hasMessageContaining("GB");
  }
}
