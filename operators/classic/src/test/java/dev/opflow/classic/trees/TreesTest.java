package dev.opflow.classic.trees;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.opflow.api.plain.Fingerprint;
import dev.opflow.api.table.Table;
import dev.opflow.api.view.Grid;
import dev.opflow.classic.Samples;
import dev.opflow.testkit.Outcome;
import dev.opflow.testkit.Tables;
import dev.opflow.testkit.Trial;
import java.util.List;
import java.util.SplittableRandom;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;

class TreesTest {
  private static final Trial NUMBERS = Trial.of(new TreeRegressor());
  private static final Trial CLASSES = Trial.of(new TreeClassifier());

  private static List<String> rules(Trial trial) {
    return trial.setting("pruning", 0).run().views(Grid.class).getFirst().rows().stream()
        .map(row -> row.get(0) + " → " + row.get(1))
        .toList();
  }

  @Test
  void aWeightedTreeOfNumbersAgreesWithScikitLearn() {
    Trial trial =
        NUMBERS
            .input(Samples.of("a, b, w:weight, y:label"))
            .settings("{maxDepth: 3, minLeafRows: 4, pruning: 0}");
    assertThat(Samples.predicted(trial, Samples.NEW_ROWS, "prediction"))
        .containsExactly(new double[] {18.764444, 37.412, 29.91875}, within(1e-5));
    assertThat(Samples.figures(trial.run().report().get("importance")))
        .containsExactly(new double[] {0.88703286, 0.11296714}, within(1e-6));
  }

  @Test
  void aWeightedTreeOfClassesAgreesWithScikitLearn() {
    Trial trial =
        CLASSES
            .input(Samples.of("a, b, w:weight, three:label"))
            .settings("{maxDepth: 3, minLeafRows: 8, pruning: 0}");
    assertThat(Samples.lastProbabilities(trial))
        .containsExactly(new double[] {0.051282051, 0.79487179, 0.15384615}, within(1e-6));
  }

  @Test
  void pruningAgreesWithScikitLearn() {
    Trial trial = NUMBERS.input(Samples.of("a, b, y:label")).setting("pruning", 0.02);
    assertThat(trial.run().report().get("leaves").asInt()).isEqualTo(7);
    assertThat(Samples.predicted(trial, Samples.NEW_ROWS, "prediction"))
        .containsExactly(new double[] {18.970588, 37.284615, 22.526667}, within(1e-5));
  }

  @Test
  void byDefaultATreeKeepsTheSignalAndDropsTheNoise() {
    SplittableRandom random = new SplittableRandom(3);
    Table rows =
        Samples.table(
            "x, noise, y:label",
            600,
            row ->
                "%d,%s,%s"
                    .formatted(row, random.nextDouble(), (row < 300) == (random.nextInt(10) > 0)));
    assertThat(CLASSES.input(rows).run().report().get("leaves").asInt()).isEqualTo(2);
    assertThat(CLASSES.input(rows).setting("pruning", 0).run().report().get("leaves").asInt())
        .isGreaterThan(50);
  }

  @Property(tries = 40, seed = "1")
  void aFullTreeGivesEveryTrainingRowItsOwnLabel(
      @ForAll long seed, @ForAll @IntRange(min = 2, max = 6) int classes) {
    SplittableRandom random = new SplittableRandom(seed);
    List<String> cells =
        List.of("", "-0.0", "1e-320", "0.3", "0.30000000000000004", "-1e308", "1e308");
    Table rows =
        Samples.table(
            "x:number, shop:text, y:label",
            80,
            _ -> {
              int x = random.nextInt(cells.size());
              int shop = random.nextInt(5);
              int label = new SplittableRandom(seed + 5L * x + shop).nextInt(classes);
              return "%s,%s,%d".formatted(cells.get(x), shop == 0 ? "" : "s" + shop, label);
            });
    for (Trial trial : List.of(NUMBERS, CLASSES)) {
      assertThat(
              Tables.numbers(trial.input(rows).setting("pruning", 0).run().table(), "prediction"))
          .containsExactly(Tables.numbers(rows, "y"));
    }
  }

  @Test
  void aFlagThatOneRowInManyHasStillCounts() {
    Table rows = Samples.table("x, y:label", 120_000, row -> row == 777 ? "1,1" : "0,0");
    assertThat(
            Samples.predicted(
                NUMBERS.input(rows).settings("{pruning: 0, minLeafRows: 1}"),
                Tables.of("x", "1"),
                "prediction"))
        .containsExactly(1);
  }

  @Test
  void rulesSpeakOfTheUsersColumns() {
    assertThat(
            rules(NUMBERS.input(Tables.of("x, y:label", "1.5, 0", "2.5, 10", "4.5, 100", ", 100"))))
        .containsExactlyInAnyOrder("x ≤ 2 → 0", "2 < x ≤ 3.5 → 10", "x > 3.5 | ? → 100");
    assertThat(
            rules(CLASSES.input(Tables.of("shop, y:label", "a, no", "b, yes", "c, no", "d, yes"))))
        .containsExactlyInAnyOrder("shop = a | c → no", "shop = b | d → yes");
    assertThat(rules(CLASSES.input(Tables.of("day, y:label", "2024-03-01, no", "2024-03-04, yes"))))
        .containsExactlyInAnyOrder("day ≤ 2024-03-02 → no", "day > 2024-03-02 → yes");
    assertThat(rules(CLASSES.input(Tables.of("paid, y:label", "true, no", "false, yes"))))
        .containsExactlyInAnyOrder("paid = true → no", "paid = false → yes");
    assertThat(rules(CLASSES.input(Tables.of("x, y:label", "1, no", "2, no", ", yes"))))
        .containsExactlyInAnyOrder("x ≠ ? → no", "x = ? → yes");
  }

  @Test
  void aGapThatTrainingNeverSawGoesWithMostRows() {
    Trial trial = NUMBERS.input(Tables.of("x, y:label", "1, 0", "2, 7", "3, 7"));
    assertThat(Samples.predicted(trial, Tables.of("x:number, z", ", 0"), "prediction"))
        .containsExactly(7);
  }

  @Test
  void aForestFindsWhatMattersAndDependsOnTheSeed() {
    Trial trial =
        Trial.of(new ForestRegressor())
            .input(Samples.large("y:label"))
            .settings("{trees: 5, minLeafRows: 20}");
    Outcome outcome = trial.run();
    assertThat(outcome.report().get("importance").propertyNames()).startsWith("shop", "a");
    assertThat(Fingerprint.of(trial.seed(1).run().model()))
        .isNotEqualTo(Fingerprint.of(outcome.model()));
  }
}
