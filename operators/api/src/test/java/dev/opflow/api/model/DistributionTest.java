package dev.opflow.api.model;

import static org.assertj.core.api.Assertions.assertThat;

import dev.opflow.api.Workers;
import dev.opflow.api.table.Batch;
import dev.opflow.api.table.Column;
import dev.opflow.api.table.ColumnType;
import dev.opflow.api.table.Numbers;
import dev.opflow.api.table.Schema;
import dev.opflow.api.table.Table;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.DoubleStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class DistributionTest {
  @Property(tries = 300, seed = "7")
  void countsAsComparingWithEachEdgeWould(@ForAll long seed) {
    SplittableRandom random = new SplittableRandom(seed);
    Distribution bins = Distribution.of(table(draw(random))).getFirst();
    double[] numbers = draw(random);

    long[] expected = new long[bins.edges().length + 1];
    DoubleStream.of(numbers)
        .filter(number -> !Double.isNaN(number))
        .forEach(
            number ->
                expected[
                    (int) DoubleStream.of(bins.edges()).filter(edge -> edge < number).count()]++);
    Distribution counted = Distribution.count(List.of(bins), table(numbers)).getFirst();
    assertThat(counted.counts()).isEqualTo(expected);
    assertThat(counted.rows()).isEqualTo(numbers.length);
  }

  @Test
  void percentilesGiveAwayNoSingleRowButKeepWhatManyShare() {
    double[] accounts =
        new SplittableRandom(1).ints(80, 100_000_000, 999_999_999).asDoubleStream().toArray();
    assertThat(Percentiles.of(accounts)).doesNotContain(accounts).isSorted();

    double[] prices = {0.37, 19.99, 19.99, 19.99, 19.99, 19.99, 1234.56};
    assertThat(Percentiles.of(prices)).contains(19.99, 1230).doesNotContain(1234.56);
  }

  private static double[] draw(SplittableRandom random) {
    double[] special = {
      0,
      -0.0,
      1,
      Double.NaN,
      Double.NEGATIVE_INFINITY,
      Double.POSITIVE_INFINITY,
      Double.MAX_VALUE,
      -Double.MAX_VALUE,
      Double.MIN_VALUE
    };
    boolean isSkewed = random.nextBoolean();
    return DoubleStream.generate(
            () ->
                random.nextInt(4) == 0
                    ? special[random.nextInt(special.length)]
                    : 10 * random.nextGaussian())
        .map(number -> isSkewed ? Math.exp(number) : number)
        .limit(random.nextInt(random.nextBoolean() ? 6 : 300))
        .toArray();
  }

  private static Table table(double[] numbers) {
    return Table.of(
        Schema.of(Column.of("x", ColumnType.NUMBER)),
        List.of(Batch.of(numbers.length, Map.of("x", new Numbers(numbers)))),
        Workers.SERIAL);
  }
}
