package dev.opflow.neural.kernel;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;

class ProductsTest {
  @Property(tries = 40, seed = "1")
  void aProductIsOneChainOfFusedMultiplyAdds(
      @ForAll @IntRange(min = 1, max = 20) int rows,
      @ForAll @IntRange(min = 1, max = 300) int depth,
      @ForAll @IntRange(min = 1, max = 130) int columns,
      @ForAll boolean transposed) {
    FloatMatrix a = transposed ? random(depth, rows).transposed() : random(rows, depth);
    FloatMatrix b = random(depth, columns);
    FloatMatrix biases = FloatMatrix.repeating(random(1, columns).cells(), 0);
    FloatMatrix c = FloatMatrix.of(rows, columns);

    Products.multiply(a, b, biases, c, 0, rows, depth, columns);

    for (int row = 0; row < rows; row++) {
      float[] expected = Arrays.copyOf(biases.cells(), columns);
      for (int k = 0; k < depth; k++) {
        for (int column = 0; column < columns; column++) {
          expected[column] = Math.fma(a.get(row, k), b.get(k, column), expected[column]);
        }
      }
      assertThat(Arrays.copyOfRange(c.cells(), c.at(row, 0), c.at(row, columns)))
          .containsExactly(expected);
    }
  }

  @Property(tries = 20, seed = "1")
  void transposingIsExact(
      @ForAll @IntRange(min = 1, max = 50) int height,
      @ForAll @IntRange(min = 1, max = 50) int width) {
    FloatMatrix source = random(height, width);
    FloatMatrix target = FloatMatrix.of(width, height);

    Products.transpose(source.transposed(), target, 0, height, width);

    assertThat(IntStream.range(0, height * width))
        .allMatch(
            cell ->
                target.get(cell % width, cell / width) == source.get(cell / width, cell % width));
  }

  private static FloatMatrix random(int height, int width) {
    SplittableRandom random = new SplittableRandom(height * 1_000L + width);
    FloatMatrix matrix = FloatMatrix.of(height, width);
    for (int cell = 0; cell < height * width; cell++) {
      matrix.set(cell / width, cell % width, random.nextFloat(-1, 1));
    }
    return matrix;
  }
}
