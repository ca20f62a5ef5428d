package dev.opflow.api.view;

import java.util.List;

/**
 * Named figures, side by side for several groups.
 *
 * @param groups the headings, such as the parts of a split
 */
public record Metrics(String title, List<String> groups, List<Metric> metrics) implements View {
  /**
   * One figure.
   *
   * @param values one for each group; NaN where it is undefined
   */
  public record Metric(String name, double[] values) {}
}
