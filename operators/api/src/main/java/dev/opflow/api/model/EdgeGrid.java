package dev.opflow.api.model;

import java.util.Arrays;

/**
 * Finds the bins of numbers among a few rising edges. An even grid leads nearly every number to its
 * bin without a search, whose branches could not be predicted.
 */
final class EdgeGrid {
  private static final int CELLS = 2_048;

  /** A number is compared with this many edges. In a cell that has more, it is searched for. */
  private static final int COMPARED = 2;

  private static final byte CROWDED = -1;

  private final double[] edges;
  private final double[] padded;
  private final double start;
  private final double cellsPerUnit;

  /** For each cell, how many edges lie in the cells before it. */
  private final byte[] firstEdges = new byte[CELLS];

  /** A grid for at most 127 edges, none of which is -0. */
  EdgeGrid(double[] edges) {
    this.edges = edges;
    this.padded = Arrays.copyOf(edges, edges.length + COMPARED);
    Arrays.fill(padded, edges.length, padded.length, Double.POSITIVE_INFINITY);
    // The outermost edges may be outliers, which would squeeze all others into one cell.
    this.start = edges.length < 2 ? 0 : edges[edges.length > 4 ? 2 : 1];
    double end = edges.length < 2 ? 0 : edges[edges.length - (edges.length > 4 ? 2 : 1)];
    double scale = (CELLS - 2) / (end - start);
    this.cellsPerUnit = scale > 0 && Double.isFinite(scale) ? scale : 1;
    int edge = 0;
    for (int cell = 0; cell < CELLS; cell++) {
      int first = edge;
      while (edge < edges.length && cellOf(edges[edge]) == cell) {
        edge++;
      }
      firstEdges[cell] = edge - first > COMPARED ? CROWDED : (byte) first;
    }
  }

  /** How many of the numbers have none, one, two and so on of the edges below them. */
  long[] count(double[] numbers) {
    long[] counts = new long[edges.length + 1];
    for (double number : numbers) {
      int first = firstEdges[cellOf(number)];
      if (first != CROWDED && Double.isFinite(number)) {
        counts[first + isBelow(padded[first], number) + isBelow(padded[first + 1], number)]++;
      } else if (!Double.isNaN(number)) {
        int found = Arrays.binarySearch(edges, number + 0.0); // Adding 0 turns -0 into 0.
        counts[found < 0 ? -found - 1 : found]++;
      }
    }
    return counts;
  }

  /** It never falls as the number rises, which is all that the counts depend on. */
  private int cellOf(double number) {
    return Math.max(0, Math.min(CELLS - 1, (int) ((number - start) * cellsPerUnit + 1)));
  }

  /** 1 or 0, from the sign of the difference. */
  private static int isBelow(double edge, double number) {
    return (int) (Double.doubleToRawLongBits(edge - number) >>> 63);
  }
}
