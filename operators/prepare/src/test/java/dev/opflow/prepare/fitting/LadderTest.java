package dev.opflow.prepare.fitting;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.SplittableRandom;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class LadderTest {
  @Test
  void agreesWithCountingForAnyNumberOfRungs() {
    SplittableRandom random = new SplittableRandom(3);
    double[] numbers = IntStream.rangeClosed(-1, 21).asDoubleStream().toArray();
    for (int count = 0; count < 40; count++) {
      double[] rungs = random.ints(count, 0, 20).sorted().asDoubleStream().toArray();
      assertThat(new Ladder(rungs).atOrBelow(numbers))
          .isEqualTo(
              DoubleStream.of(numbers)
                  .mapToInt(
                      number -> (int) DoubleStream.of(rungs).filter(rung -> rung <= number).count())
                  .toArray());
    }
  }

  @Test
  void aGapHasNoPlace() {
    assertThat(
            new Ladder(new double[] {1})
                .atOrBelow(new double[] {Double.NaN, Double.POSITIVE_INFINITY}))
        .containsExactly(Ladder.NOWHERE, 1);
  }
}
