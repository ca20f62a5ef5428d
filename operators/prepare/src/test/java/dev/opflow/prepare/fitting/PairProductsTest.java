package dev.opflow.prepare.fitting;

import static org.assertj.core.api.Assertions.assertThat;

import dev.opflow.api.Workers;
import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class PairProductsTest {
  private static final int WIDTH = 550;

  @Test
  void theSumsAreThoseOfPlainArithmetic() {
    SplittableRandom random = new SplittableRandom(1);
    double[][] rows = new double[12][];
    Arrays.setAll(rows, _ -> random.ints(WIDTH, -99, 99).asDoubleStream().toArray());
    PairProducts products = of(Arrays.copyOf(rows, 8)).absorb(of(Arrays.copyOfRange(rows, 8, 12)));

    for (int one : new int[] {0, 31, 32, 511, 512, WIDTH - 1}) {
      assertThat(IntStream.range(0, WIDTH).mapToDouble(other -> products.of(one, other)).toArray())
          .isEqualTo(
              IntStream.range(0, WIDTH)
                  .mapToDouble(
                      other -> Stream.of(rows).mapToDouble(row -> row[one] * row[other]).sum())
                  .toArray());
    }
  }

  private static PairProducts of(double[][] rows) {
    PairProducts products = new PairProducts(WIDTH);
    products.add(rows, Workers.SERIAL);
    return products;
  }
}
