package dev.opflow.prepare.fitting;

import dev.opflow.api.Workers;
import java.util.Arrays;

/** For each pair of columns, the sum of their products over rows. */
public final class PairProducts {
  /** {@link #add} is quickest with this many rows at a time, and takes any multiple of four. */
  public static final int BLOCK_ROWS = 128;

  /** A task has this many columns, whose sums stay in the cache while the rows pass. */
  private static final int BAND = 32;

  /** Four rows of this many columns fit in the innermost cache. */
  private static final int PANEL = 512;

  /** Each column's sums with the columns up to itself. */
  private final double[][] sums;

  /** The sums over no rows of that many columns. */
  public PairProducts(int width) {
    sums = new double[width][];
    Arrays.setAll(sums, column -> new double[column + 1]);
  }

  /** Adds rows, each with a number for every column. Rows of zeros fill them up to fours. */
  public void add(double[][] rows, Workers workers) {
    int bands = Math.ceilDiv(sums.length, BAND);
    // The longest go first, so that the threads finish together.
    workers.forEach(bands, task -> addBand(rows, (bands - 1 - task) * BAND));
  }

  /** Adds the sums over other rows to these, and returns these. */
  public PairProducts absorb(PairProducts other) {
    Summaries.add(sums, other.sums);
    return this;
  }

  /** The sum for two columns, in either order. */
  public double of(int one, int other) {
    return sums[Math.max(one, other)][Math.min(one, other)];
  }

  private void addBand(double[][] rows, int first) {
    int end = Math.min(sums.length, first + BAND);
    for (int start = 0; start < end; start += PANEL) {
      for (int row = 0; row < rows.length; row += 4) {
        for (int column = first; column < end; column++) {
          addFour(
              sums[column], column, start, rows[row], rows[row + 1], rows[row + 2], rows[row + 3]);
        }
      }
    }
  }

  /** Small enough for the compiler to turn into vector instructions. */
  private static void addFour(
      double[] sums, int i, int start, double[] a, double[] b, double[] c, double[] d) {
    double ai = a[i];
    double bi = b[i];
    double ci = c[i];
    double di = d[i];
    int end = Math.min(sums.length, start + PANEL);
    for (int j = start; j < end; j++) {
      sums[j] =
          Math.fma(ai, a[j], Math.fma(bi, b[j], Math.fma(ci, c[j], Math.fma(di, d[j], sums[j]))));
    }
  }
}
