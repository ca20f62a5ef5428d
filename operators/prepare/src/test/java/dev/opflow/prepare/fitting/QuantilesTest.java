package dev.opflow.prepare.fitting;

import static org.assertj.core.api.Assertions.assertThat;

import dev.opflow.api.table.Numbers;
import dev.opflow.api.table.Statistics;
import dev.opflow.api.table.Values;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.DoubleStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;

class QuantilesTest {
  @Property(tries = 60, seed = "1")
  void selectingAgreesWithSorting(
      @ForAll @IntRange(min = 1, max = 20_000) int count, @ForAll @IntRange(max = 4) int shape) {
    SplittableRandom random = new SplittableRandom(count);
    double[] numbers =
        random
            .doubles(count)
            .map(
                draw ->
                    switch (shape) {
                      case 0 -> draw;
                      case 1 -> Math.floor(draw * 4);
                      case 2 -> Math.exp(draw * 600);
                      case 3 -> (draw - 0.5) * 1e308 * 3;
                      default -> draw * Double.MIN_VALUE * 1_000;
                    })
            .toArray();
    double[] fractions = {0, 0.001, 0.25, 0.5, 0.5, 0.99, 1};
    List<Values> pieces =
        List.of(Numbers.of(Double.NaN, Double.NEGATIVE_INFINITY), new Numbers(numbers));
    double[] sorted = DoubleStream.of(numbers).sorted().toArray();
    assertThat(Quantiles.of(pieces, fractions))
        .containsExactly(
            DoubleStream.of(fractions)
                .map(fraction -> Statistics.quantile(sorted, fraction))
                .toArray());
  }
}
