package dev.opflow.evaluate.explore.chart;

import dev.opflow.api.table.Column;
import dev.opflow.api.table.Table;
import dev.opflow.evaluate.explore.group.Grouping;
import java.util.Arrays;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** The count, sum, least and greatest of a column's finite numbers, by position and colour. */
final class Totals {
  private final int positions;
  private final long[] counts;
  private final double[] sums;
  private final double[] least;
  private final double[] greatest;

  private Totals(int positions, int colors) {
    this.positions = positions;
    counts = new long[positions * colors];
    sums = new double[counts.length];
    least = new double[counts.length];
    greatest = new double[counts.length];
    Arrays.fill(least, Double.POSITIVE_INFINITY);
    Arrays.fill(greatest, Double.NEGATIVE_INFINITY);
  }

  /** The totals of a column. Without one, each row counts as 1. */
  static Totals of(Table table, Grouping along, Grouping colors, Optional<Column> value) {
    return table.fold(
        batch -> {
          Totals totals = new Totals(along.count(), colors.count());
          totals.add(
              along.positions(batch),
              colors.positions(batch),
              value.map(column -> batch.numbers(column.reference())).orElse(null));
          return totals;
        },
        Totals::absorb);
  }

  private void add(int[] along, int[] colors, double @Nullable [] numbers) {
    for (int row = 0; row < along.length; row++) {
      double number = numbers == null ? 1 : numbers[row];
      if (along[row] >= 0 && colors[row] >= 0 && Double.isFinite(number)) {
        int cell = colors[row] * positions + along[row];
        counts[cell]++;
        sums[cell] += number;
        if (number < least[cell]) {
          least[cell] = number;
        }
        if (number > greatest[cell]) {
          greatest[cell] = number;
        }
      }
    }
  }

  private Totals absorb(Totals other) {
    for (int cell = 0; cell < counts.length; cell++) {
      counts[cell] += other.counts[cell];
      sums[cell] += other.sums[cell];
      least[cell] = Math.min(least[cell], other.least[cell]);
      greatest[cell] = Math.max(greatest[cell], other.greatest[cell]);
    }
    return this;
  }

  /** A colour's statistic at each position; NaN where no rows leave it undefined. */
  double[] of(Statistic statistic, int color) {
    return IntStream.range(color * positions, (color + 1) * positions)
        .mapToDouble(
            cell -> counts[cell] > 0 || statistic.addsUp() ? at(statistic, cell) : Double.NaN)
        .toArray();
  }

  private double at(Statistic statistic, int cell) {
    return switch (statistic) {
      case MEAN -> sums[cell] / counts[cell];
      case SUM -> sums[cell];
      case MIN -> least[cell];
      case MAX -> greatest[cell];
      case COUNT -> (double) counts[cell];
    };
  }

  /** Whether some position of some colour stands for several rows. */
  boolean combinesRows() {
    return LongStream.of(counts).anyMatch(count -> count > 1);
  }
}
