package dev.opflow.api.view;

import dev.opflow.api.selection.Subject;
import java.util.List;

/** A box plot, with a box for each position that x lists. */
public record Boxes(String title, Chart.Axis x, Chart.Axis y, List<Box> boxes, Subject subject)
    implements View {
  /**
   * The spread of one group's numbers.
   *
   * @param low where the lower whisker ends
   * @param outliers all or some of the numbers beyond the whiskers
   */
  public record Box(
      long rows,
      double low,
      double lowerQuartile,
      double median,
      double upperQuartile,
      double high,
      double[] outliers,
      long outlierCount) {
    /** The box of no rows. */
    public static final Box EMPTY =
        new Box(0, Double.NaN, Double.NaN, Double.NaN, Double.NaN, Double.NaN, new double[0], 0);
  }
}
