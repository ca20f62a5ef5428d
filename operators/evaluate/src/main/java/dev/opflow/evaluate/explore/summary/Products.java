package dev.opflow.evaluate.explore.summary;

import dev.opflow.api.Workers;
import dev.opflow.prepare.fitting.PairProducts;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Function;

/**
 * Sums over rows of centred numbers: of each column, and of the product of each pair. A gap counts
 * as 0, and what the other columns hold in its row is summed apart, so that it can be taken out.
 */
final class Products {
  /** This many rows are read from each column at once: one line of the cache. */
  private static final int STRIP = 8;

  private final int width;
  private final double[] sums;

  private final PairProducts pairs;
  private final Map<Integer, Lost> lost = new HashMap<>();

  /** For each column, over the rows in which some other column has a gap. */
  record Lost(double[] counts, double[] sums, double[] squares) {
    Lost(int width) {
      this(new double[width], new double[width], new double[width]);
    }

    /** One loop for each sum, since only then does the compiler use vector instructions. */
    private void add(double[] present, double[] line) {
      addTo(counts, present);
      addTo(sums, line);
      for (int column = 0; column < line.length; column++) {
        squares[column] += line[column] * line[column];
      }
    }
  }

  Products(int width) {
    this.width = width;
    sums = new double[width];
    pairs = new PairProducts(width);
  }

  /** Adds some rows, with each column's numbers taken as (number − centre) × scale. */
  void add(
      double[][] columns, int start, int end, double[] centres, double[] scales, Workers workers) {
    double[][] lines = new double[PairProducts.BLOCK_ROWS][width];
    for (int first = start; first < end; first += lines.length) {
      int count = Math.min(lines.length, end - first);
      boolean isComplete = true;
      for (int line = 0; line < count; line += STRIP) {
        isComplete &=
            read(
                columns, first + line, centres, scales, lines, line, Math.min(STRIP, count - line));
      }
      if (!isComplete) {
        setGapsAside(Arrays.copyOf(lines, count));
      }
      Arrays.stream(lines, count, lines.length).forEach(line -> Arrays.fill(line, 0));
      for (double[] line : lines) {
        addTo(sums, line);
      }
      pairs.add(lines, workers);
    }
  }

  /** Copies that many rows into the lines from one on, and tells whether they have no gaps. */
  private static boolean read(
      double[][] columns,
      int row,
      double[] centres,
      double[] scales,
      double[][] lines,
      int line,
      int count) {
    boolean isComplete = true;
    for (int column = 0; column < columns.length; column++) {
      double[] numbers = columns[column];
      double total = 0;
      for (int step = 0; step < count; step++) {
        double scaled = (numbers[row + step] - centres[column]) * scales[column];
        lines[line + step][column] = scaled;
        total += scaled;
      }
      isComplete &= Double.isFinite(total);
    }
    return isComplete;
  }

  /** Column by column, so that each one's losses are fetched into the cache once. */
  private void setGapsAside(double[][] lines) {
    double[][] present = new double[lines.length][width];
    for (int line = 0; line < lines.length; line++) {
      for (int column = 0; column < width; column++) {
        boolean finite = Double.isFinite(lines[line][column]);
        present[line][column] = finite ? 1 : 0;
        lines[line][column] = finite ? lines[line][column] : 0;
      }
    }
    for (int gap = 0; gap < width; gap++) {
      for (int line = 0; line < lines.length; line++) {
        if (present[line][gap] == 0) {
          lostTo(gap).add(present[line], lines[line]);
        }
      }
    }
  }

  Products absorb(Products other) {
    addTo(sums, other.sums);
    pairs.absorb(other.pairs);
    other.lost.forEach(
        (gap, theirs) -> {
          Lost ours = lostTo(gap);
          addTo(ours.counts, theirs.counts);
          addTo(ours.sums, theirs.sums);
          addTo(ours.squares, theirs.squares);
        });
    return this;
  }

  private static void addTo(double[] total, double[] more) {
    for (int index = 0; index < total.length; index++) {
      total[index] += more[index];
    }
  }

  private Lost lostTo(int gap) {
    return lost.computeIfAbsent(gap, _ -> new Lost(width));
  }

  double sum(int column) {
    return sums[column];
  }

  double product(int one, int other) {
    return pairs.of(one, other);
  }

  /** What the gaps of a column take from one of the sums of another. */
  double lost(int column, int gap, Function<Lost, double[]> which) {
    Lost there = lost.get(gap);
    return there == null ? 0 : which.apply(there)[column];
  }
}
