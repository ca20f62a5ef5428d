package dev.opflow.classic.inputs;

import dev.opflow.api.table.Ordering;
import dev.opflow.api.view.Bars;
import java.util.Arrays;
import java.util.List;

/** Bar charts of named figures. */
public final class BarCharts {
  private static final int MAX_BARS = 30;

  private BarCharts() {}

  /** The figures that lie furthest from 0, the furthest first. */
  public static Bars ofLargest(String title, String unit, List<String> names, double[] values) {
    int[] order = Ordering.falling(Arrays.stream(values).map(Math::abs).toArray());
    return ofFirst(
        title,
        unit,
        Arrays.stream(order).mapToObj(names::get).toList(),
        Arrays.stream(order).mapToDouble(index -> values[index]).toArray());
  }

  /** The first figures, in their order. */
  public static Bars ofFirst(String title, String unit, List<String> names, double[] values) {
    int count = Math.min(MAX_BARS, values.length);
    return new Bars(
        title,
        unit,
        List.copyOf(names.subList(0, count)),
        Arrays.copyOf(values, count),
        new double[0]);
  }
}
