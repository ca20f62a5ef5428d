package dev.opflow.evaluate.explore.chart;

import dev.opflow.api.view.Chart;
import dev.opflow.evaluate.explore.group.Ranges;
import dev.opflow.prepare.fitting.Moments;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * A histogram with a Gaussian density estimate. Both come from counts in fine cells, which add up
 * over batches.
 */
public final class Distribution {
  private static final int MIN_BARS = 5;
  private static final int MAX_BARS = 60;
  private static final int CELLS_PER_BAR = 16;
  private static final int CURVE_POINTS = 160;

  /** Beyond this many bandwidths, the kernel is under a millionth of its peak. */
  private static final double KERNEL_REACH = 5.3;

  private final Ranges ranges;
  private final long[] cells;

  /** No numbers yet. */
  public Distribution(Ranges ranges) {
    this.ranges = ranges;
    this.cells = new long[ranges.count() * CELLS_PER_BAR];
  }

  /** A good number of bars for that many rows, by Rice's rule. */
  public static int barsFor(long rows) {
    return Math.clamp(Math.round(2 * Math.cbrt((double) rows)), MIN_BARS, MAX_BARS);
  }

  /** The distribution of the finite numbers in each of some groups. A group of -1 is none. */
  public static List<Distribution> of(
      Ranges ranges, double[] numbers, int[] groups, int groupCount) {
    Distribution[] each = new Distribution[groupCount];
    Arrays.setAll(each, _ -> new Distribution(ranges));
    int[] bars = ranges.rangesOf(numbers);
    double[] at = ranges.at();
    double[] scales = new double[ranges.count()];
    Arrays.setAll(scales, bar -> CELLS_PER_BAR / (at[bar + 1] - at[bar]));
    for (int row = 0; row < numbers.length; row++) {
      int bar = bars[row];
      if (bar >= 0 && groups[row] >= 0) {
        int cell = (int) ((numbers[row] - at[bar]) * scales[bar]);
        each[groups[row]]
            .cells[bar * CELLS_PER_BAR + Math.max(0, Math.min(CELLS_PER_BAR - 1, cell))]++;
      }
    }
    return List.of(each);
  }

  /** Adds the numbers of another distribution over the same ranges. */
  public Distribution absorb(Distribution other) {
    Arrays.setAll(cells, cell -> cells[cell] + other.cells[cell]);
    return this;
  }

  /** The number of rows in each range. */
  public Chart.Series bars() {
    double[] counts = new double[ranges.count()];
    for (int cell = 0; cell < cells.length; cell++) {
      counts[cell / CELLS_PER_BAR] += (double) cells[cell];
    }
    return new Chart.Series("Rows", Chart.Mark.BAR, ranges.middles(), counts);
  }

  /**
   * The density in rows per range, so that it shares the bars' axis. Open ranges have no width, and
   * are left out. There is no curve for numbers that are all alike.
   */
  public Optional<Chart.Series> curve() {
    int first = ranges.openBelow() ? CELLS_PER_BAR : 0;
    int end = cells.length - (ranges.openAbove() ? CELLS_PER_BAR : 0);
    Moments places =
        IntStream.range(first, end)
            .mapToObj(cell -> new Moments(cells[cell], cell, 0, cell, cell))
            .reduce(Moments::merge)
            .orElseThrow();
    if (places.squares() == 0) {
      return Optional.empty();
    }
    // Scott's rule, but no finer than the bars, or rounded numbers would draw a comb.
    double deviation = Math.sqrt(places.squares() / (places.count() - 1));
    double bandwidth =
        Math.max(deviation * Math.pow((double) places.count(), -0.2), 0.55 * CELLS_PER_BAR);
    double[] x = new double[CURVE_POINTS];
    double[] y = new double[CURVE_POINTS];
    for (int point = 0; point < CURVE_POINTS; point++) {
      double place = first + (double) point * (end - first) / (CURVE_POINTS - 1);
      x[point] = ranges.numberAt(place / CELLS_PER_BAR);
      y[point] = CELLS_PER_BAR * density(place, bandwidth, first, end);
    }
    return Optional.of(new Chart.Series("Density", Chart.Mark.LINE, x, y));
  }

  private double density(double place, double bandwidth, int first, int end) {
    int from = (int) Math.max(first, place - KERNEL_REACH * bandwidth);
    int to = (int) Math.min(end, place + KERNEL_REACH * bandwidth);
    double sum = 0;
    for (int cell = from; cell < to; cell++) {
      if (cells[cell] > 0) {
        double distance = (place - cell - 0.5) / bandwidth;
        sum += cells[cell] * Math.exp(-distance * distance / 2);
      }
    }
    return sum / (bandwidth * Math.sqrt(2 * Math.PI));
  }
}
