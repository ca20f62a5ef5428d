package dev.opflow.api.view;

import dev.opflow.api.selection.Subject;
import java.util.List;
import java.util.Optional;

/**
 * Rows, or a sample of them, as points along several axes.
 *
 * @param swarms the rows of each group on the colour axis or, without one, all rows
 */
public record Cloud(
    List<Chart.Axis> axes,
    Optional<Chart.Axis> color,
    List<Swarm> swarms,
    Subject subject,
    Optional<Chart.Sample> sample) {
  /**
   * Rows of one colour.
   *
   * @param positions for each axis, the position of each row; NaN where it has none
   */
  public record Swarm(double[][] positions) {}
}
