package dev.opflow.evaluate.explain;

import dev.opflow.api.table.Ordering;
import dev.opflow.api.view.Bars;
import dev.opflow.api.view.Wording;
import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/** Draws the greatest of many named figures. */
final class LongestBars {
  private LongestBars() {}

  /** Up to that many bars, the longest first. */
  static Bars of(int limit, String title, String measure, List<String> names, double[] values) {
    int[] order =
        IntStream.of(Ordering.falling(DoubleStream.of(values).map(Math::abs).toArray()))
            .limit(limit)
            .toArray();
    return new Bars(
        title,
        measure,
        IntStream.of(order).mapToObj(names::get).map(Wording::brief).toList(),
        IntStream.of(order).mapToDouble(index -> values[index]).toArray(),
        new double[0]);
  }
}
