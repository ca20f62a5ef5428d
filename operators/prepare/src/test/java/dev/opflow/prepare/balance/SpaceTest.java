package dev.opflow.prepare.balance;

import static org.assertj.core.api.Assertions.assertThat;

import dev.opflow.api.Workers;
import dev.opflow.api.table.Batch;
import dev.opflow.api.table.Column;
import dev.opflow.api.table.ColumnType;
import dev.opflow.api.table.Numbers;
import dev.opflow.prepare.fitting.Moments;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class SpaceTest {
  private static int[][] nearest(double[] x, double[] y, int count) {
    Batch rows = Batch.of(x.length, Map.of("x", new Numbers(x), "y", new Numbers(y)));
    List<Column> columns =
        List.of(Column.of("x", ColumnType.NUMBER), Column.of("y", ColumnType.NUMBER));
    return Space.of(rows, columns, Workers.SERIAL).nearest(count, Workers.SERIAL);
  }

  private static int[] byArithmetic(double[] x, double[] y, int from, int count) {
    double xUnit = Moments.of(x).deviation();
    double yUnit = Moments.of(y).deviation();
    return IntStream.range(0, x.length)
        .filter(row -> row != from)
        .boxed()
        .sorted(
            Comparator.comparingDouble(
                row -> Math.hypot((x[row] - x[from]) / xUnit, (y[row] - y[from]) / yUnit)))
        .limit(count)
        .mapToInt(Integer::intValue)
        .toArray();
  }

  @Test
  void neighboursAreExactWhateverTheUnits() {
    SplittableRandom random = new SplittableRandom(1);
    double[] x = random.doubles(150).toArray();
    double[] y = random.doubles(150, 0, 1e6).toArray();
    int[][] nearest = nearest(x, y, 5);
    for (int row = 0; row < x.length; row++) {
      assertThat(nearest[row]).containsExactly(byArithmetic(x, y, row, 5));
    }
  }

  @Test
  void amongManyRowsNearlyAllAreStillExact() {
    SplittableRandom random = new SplittableRandom(2);
    double[] x = random.doubles(3L * Space.MAX_COMPARED).toArray();
    double[] y = random.doubles(x.length).toArray();
    int[][] nearest = nearest(x, y, 1);
    assertThat(
            IntStream.range(0, 50).filter(row -> nearest[row][0] == byArithmetic(x, y, row, 1)[0]))
        .hasSizeGreaterThanOrEqualTo(47);
  }
}
