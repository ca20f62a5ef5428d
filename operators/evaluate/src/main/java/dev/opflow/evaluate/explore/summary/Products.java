package dev.opflow.evaluate.explore.summary;

import dev.opflow.api.Workers;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Function;

/**
 * Sums over rows of centred numbers: of each column, and of the product of each pair. A gap counts
 * as 0, and what the other columns hold in its row is summed apart, so that it can be taken out.
 */
final class Products {
  /** This many rows are added to each sum at once, to spare loads and stores. */
  private static final int STRIP = 8;

  private static final int STRIPS_BETWEEN_CHECKS = 64;

  private final int width;
  private final double[] sums;

  /** Row i holds the pairs of column i with the columns up to itself. */
  private final double[][] pairs;

  private final Map<Integer, Lost> lost = new HashMap<>();

  /** For each column, over the rows in which some other column has a gap. */
  record Lost(double[] counts, double[] sums, double[] squares) {
    Lost(int width) {
      this(new double[width], new double[width], new double[width]);
    }
  }

  Products(int width) {
    this.width = width;
    sums = new double[width];
    pairs = new double[width][];
    Arrays.setAll(pairs, column -> new double[column + 1]);
  }

  /** Adds some rows, with each column's numbers taken as (number − centre) × scale. */
  void add(
      double[][] columns, int start, int end, double[] centres, double[] scales, Workers workers) {
    double[][] strip = new double[STRIP][width];
    double[] present = new double[width];
    for (int first = start; first < end; first += STRIP) {
      if ((first - start) % (STRIP * STRIPS_BETWEEN_CHECKS) == 0) {
        workers.checkCancelled();
      }
      int lines = Math.min(STRIP, end - first);
      if (lines < STRIP || !readWhole(columns, first, centres, scales, strip)) {
        for (int line = 0; line < STRIP; line++) {
          if (line >= lines) {
            Arrays.fill(strip[line], 0);
          } else if (!read(columns, first + line, centres, scales, strip[line])) {
            setGapsAside(strip[line], present);
          }
        }
      }
      add(strip);
    }
  }

  /** Reads a strip column by column, which is quicker, and gives up at the first gap. */
  private static boolean readWhole(
      double[][] columns, int first, double[] centres, double[] scales, double[][] strip) {
    for (int column = 0; column < columns.length; column++) {
      double[] numbers = columns[column];
      double centre = centres[column];
      double scale = scales[column];
      double total = 0;
      for (int line = 0; line < STRIP; line++) {
        double scaled = (numbers[first + line] - centre) * scale;
        strip[line][column] = scaled;
        total += scaled;
      }
      if (!Double.isFinite(total)) {
        return false;
      }
    }
    return true;
  }

  /** Tells whether the row is complete. */
  private static boolean read(
      double[][] columns, int row, double[] centres, double[] scales, double[] line) {
    boolean complete = true;
    for (int column = 0; column < line.length; column++) {
      line[column] = (columns[column][row] - centres[column]) * scales[column];
      complete &= Double.isFinite(line[column]);
    }
    return complete;
  }

  private void setGapsAside(double[] line, double[] present) {
    for (int column = 0; column < width; column++) {
      boolean finite = Double.isFinite(line[column]);
      present[column] = finite ? 1 : 0;
      line[column] = finite ? line[column] : 0;
    }
    for (int gap = 0; gap < width; gap++) {
      if (present[gap] == 0) {
        Lost there = lostTo(gap);
        for (int column = 0; column < width; column++) {
          there.counts[column] += present[column];
          there.sums[column] += line[column];
          there.squares[column] += line[column] * line[column];
        }
      }
    }
  }

  private void add(double[][] strip) {
    double[] a = strip[0];
    double[] b = strip[1];
    double[] c = strip[2];
    double[] d = strip[3];
    double[] e = strip[4];
    double[] f = strip[5];
    double[] g = strip[6];
    double[] h = strip[7];
    for (int i = 0; i < width; i++) {
      sums[i] += a[i] + b[i] + c[i] + d[i] + e[i] + f[i] + g[i] + h[i];
      addProducts(pairs[i], i, a, b, c, d);
      addProducts(pairs[i], i, e, f, g, h);
    }
  }

  /** Small enough for the compiler to turn into vector instructions. */
  private static void addProducts(
      double[] row, int i, double[] a, double[] b, double[] c, double[] d) {
    double ai = a[i];
    double bi = b[i];
    double ci = c[i];
    double di = d[i];
    for (int j = 0; j < row.length; j++) {
      row[j] =
          Math.fma(ai, a[j], Math.fma(bi, b[j], Math.fma(ci, c[j], Math.fma(di, d[j], row[j]))));
    }
  }

  Products absorb(Products other) {
    addTo(sums, other.sums);
    for (int column = 0; column < width; column++) {
      addTo(pairs[column], other.pairs[column]);
    }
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
    Arrays.setAll(total, index -> total[index] + more[index]);
  }

  private Lost lostTo(int gap) {
    return lost.computeIfAbsent(gap, _ -> new Lost(width));
  }

  double sum(int column) {
    return sums[column];
  }

  double product(int one, int other) {
    return pairs[Math.max(one, other)][Math.min(one, other)];
  }

  /** What the gaps of a column take from one of the sums of another. */
  double lost(int column, int gap, Function<Lost, double[]> which) {
    Lost there = lost.get(gap);
    return there == null ? 0 : which.apply(there)[column];
  }
}
