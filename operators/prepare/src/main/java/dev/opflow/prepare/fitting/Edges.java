package dev.opflow.prepare.fitting;

import dev.opflow.api.table.Values;
import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/** Where ranges of numbers meet. Edges rise, and a number on an edge belongs to the range above. */
public final class Edges {
  private Edges() {}

  /** Ranges with about as many finite numbers each. Where numbers repeat, there may be fewer. */
  public static double[] ofEqualCounts(List<Values> cells, int ranges) {
    double[] edges =
        Quantiles.of(
            cells, IntStream.range(0, ranges).mapToDouble(i -> (double) i / ranges).toArray());
    if (edges.length == 0) {
      return edges;
    }
    double min = edges[0];
    if (edges[1] == min) {
      // Otherwise a column that is mostly 0 would become one range, and lose all that it says.
      edges[1] = smallestAbove(min, cells);
    }
    return above(min, DoubleStream.of(edges));
  }

  /** Ranges of one width, from the least number to the greatest. */
  public static double[] ofEqualWidth(Moments moments, int ranges) {
    double width = (moments.max() - moments.min()) / ranges;
    return above(
        moments.min(), IntStream.range(1, ranges).mapToDouble(i -> moments.min() + i * width));
  }

  private static double[] above(double min, DoubleStream edges) {
    return edges
        .filter(edge -> edge > min && Double.isFinite(edge))
        .map(edge -> edge + 0.0)
        .sorted()
        .distinct()
        .toArray();
  }

  private static double smallestAbove(double min, List<Values> cells) {
    double smallest = Double.POSITIVE_INFINITY;
    for (Values piece : cells) {
      for (double number : piece.numbers()) {
        if (number > min && number < smallest) {
          smallest = number;
        }
      }
    }
    return smallest;
  }
}
