package dev.opflow.api.view;

import java.util.List;

/**
 * What a model answers all over the plane of two columns, with real rows on top. The arrays over
 * the cells go along x first.
 *
 * @param x the middle of each column of cells
 * @param classes empty if the model predicts numbers
 * @param answers each cell's class, by its index, or its number
 * @param confidences the probability of each cell's class
 */
public record Regions(
    String title,
    String xTitle,
    String yTitle,
    double[] x,
    double[] y,
    List<String> classes,
    double[] answers,
    double[] confidences,
    Dots rows)
    implements View {
  /**
   * Real rows.
   *
   * @param actual each one's class, by its index, or its number
   */
  public record Dots(double[] x, double[] y, double[] actual) {}
}
