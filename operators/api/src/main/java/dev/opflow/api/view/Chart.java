package dev.opflow.api.view;

import java.util.List;

/** Series of points over two axes. The operator bins or samples them down to a few thousand. */
public record Chart(String title, Axis x, Axis y, List<Series> series) implements View {
  /**
   * An axis.
   *
   * @param categories the labels of the positions 0, 1, 2 and so on; empty on a numeric axis
   */
  public record Axis(String title, List<String> categories, boolean logarithmic) {
    /** A linear, numeric axis. */
    public static Axis of(String title) {
      return new Axis(title, List.of(), false);
    }
  }

  /** Points that belong together. */
  public record Series(String name, Mark mark, double[] x, double[] y) {}

  /** How points are drawn. */
  public enum Mark {
    LINE,
    /** On a numeric axis, bars are centred on x and touch, as in a histogram. */
    BAR,
    DOT
  }
}
