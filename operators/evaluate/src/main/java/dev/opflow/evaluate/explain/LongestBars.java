package dev.opflow.evaluate.explain;

import dev.opflow.api.view.Bars;
import dev.opflow.evaluate.explore.group.Grouping;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;

/** Draws the greatest of many named figures. */
final class LongestBars {
  private LongestBars() {}

  /** Up to that many bars, the longest first. */
  static Bars of(int limit, String title, String measure, List<String> names, double[] values) {
    List<Integer> order =
        IntStream.range(0, values.length)
            .boxed()
            .sorted(Comparator.comparingDouble(index -> -Math.abs(values[index])))
            .limit(limit)
            .toList();
    return new Bars(
        title,
        measure,
        order.stream().map(names::get).map(Grouping::label).toList(),
        order.stream().mapToDouble(index -> values[index]).toArray(),
        new double[0]);
  }
}
