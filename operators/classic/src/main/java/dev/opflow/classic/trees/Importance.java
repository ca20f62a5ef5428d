package dev.opflow.classic.trees;

import dev.opflow.api.Feedback;
import dev.opflow.api.table.Ordering;
import dev.opflow.classic.inputs.BarCharts;
import dev.opflow.learning.encoding.ColumnEncoding;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Each column's share of all that the trees' splits gained on the training rows. */
final class Importance {
  private Importance() {}

  /** Shows the shares, and gives them by column, the greatest first. */
  static Map<String, Double> show(Axes axes, double[] gains, Feedback feedback) {
    double total = Arrays.stream(gains).sum();
    double[] shares = Arrays.stream(gains).map(gain -> total > 0 ? gain / total : 0).toArray();
    List<String> names = axes.encoding().columns().stream().map(ColumnEncoding::column).toList();
    feedback.show(
        BarCharts.ofLargest("Importance in training", "Share of the gain", names, shares));
    Map<String, Double> byColumn = new LinkedHashMap<>();
    for (int column : Ordering.falling(shares)) {
      byColumn.put(names.get(column), shares[column]);
    }
    return byColumn;
  }
}
