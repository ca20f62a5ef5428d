package dev.opflow.classic.neighbours;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.opflow.api.Workers;
import dev.opflow.api.table.Table;
import dev.opflow.classic.Samples;
import dev.opflow.testkit.Outcome;
import dev.opflow.testkit.Tables;
import dev.opflow.testkit.Trial;
import java.util.Comparator;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;

class NeighboursTest {
  private static final Trial NUMBERS = Trial.of(new NeighboursRegressor());

  @Test
  void agreesWithScikitLearnOnScaledAndOneHotInputs() {
    Trial numbers = NUMBERS.input(Samples.of("a, b, shop, y:label")).setting("neighbours", 5);
    assertThat(Samples.predicted(numbers, Samples.NEW_ROWS, "prediction"))
        .containsExactly(new double[] {17.141154, 37.729144, 23.422894}, within(1e-5));
    Trial classes =
        Trial.of(new NeighboursClassifier())
            .input(Samples.of("a, b, shop, three:label"))
            .settings("{neighbours: 7, weighting: 'uniform'}");
    assertThat(Samples.lastProbabilities(classes))
        .containsExactly(new double[] {4 / 7.0, 3 / 7.0, 0}, within(1e-12));
  }

  @Test
  void withoutScalingTheLargerUnitDecides() {
    Table rows = Tables.of("small, large, y:label", "0, 0, 1", "1, 100, 2");
    Table near = Tables.of("small, large", "0, 60");
    Trial trial = NUMBERS.input(rows).setting("neighbours", 1);
    assertThat(Samples.predicted(trial, near, "prediction")).containsExactly(1);
    assertThat(Samples.predicted(trial.setting("scale", false), near, "prediction"))
        .containsExactly(2);
  }

  @Test
  void fewerRowsThanNeighboursAreAllUsed() {
    Outcome outcome =
        NUMBERS
            .input(Tables.of("x, y:label", "1, 2", "2, 4"))
            .setting("weighting", "uniform")
            .run();
    assertThat(Tables.numbers(outcome.table(), "prediction")).containsExactly(3, 3);
    assertThat(outcome.notices()).singleElement().asString().contains("only 2 training rows");
  }

  @Property(tries = 25, seed = "1")
  void theTreeFindsWhatAScanOfAllPointsFinds(
      @ForAll long seed,
      @ForAll @IntRange(min = 5, max = 700) int rows,
      @ForAll @IntRange(min = 0, max = 4) int numbers) {
    SplittableRandom random = new SplittableRandom(seed);
    Points all = randomPoints(rows, numbers, random);
    int[] order = IntStream.range(0, rows).toArray();
    all.arrange(order, BoxTree.LEAF_ROWS, Workers.SERIAL);
    Points points = all.take(order);
    Points queries = randomPoints(3, numbers, random);
    Search search = new Search(BoxTree.of(points, Workers.SERIAL), 5, Workers.SERIAL);
    search.find(queries, new int[] {0, 1, 2});
    for (int query = 0; query < 3; query++) {
      int lane = query;
      assertThat(IntStream.range(0, 5).map(rank -> search.place(lane, rank)))
          .containsExactlyElementsOf(
              IntStream.range(0, rows)
                  .boxed()
                  .sorted(
                      Comparator.comparingDouble(
                          row -> squaredDistance(queries, lane, points, row)))
                  .limit(5)
                  .toList());
    }
  }

  /** Small whole numbers and one category, so that sums are exact and many distances tie. */
  private static Points randomPoints(int rows, int numbers, SplittableRandom random) {
    float[] coordinates = new float[rows * (numbers + 1)];
    for (int index = 0; index < coordinates.length; index++) {
      coordinates[index] = random.nextInt(-3, 4);
    }
    return new Points(coordinates, numbers, numbers + 1);
  }

  private static double squaredDistance(Points queries, int query, Points points, int row) {
    double sum = 0;
    for (int index = 0; index < points.width(); index++) {
      double difference =
          queries.coordinates()[query * points.width() + index]
              - points.coordinates()[row * points.width() + index];
      sum +=
          index < points.numericWidth()
              ? difference * difference
              : Math.abs(2 * Math.signum(difference));
    }
    return sum;
  }
}
