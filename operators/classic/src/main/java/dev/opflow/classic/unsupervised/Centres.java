package dev.opflow.classic.unsupervised;

import dev.opflow.classic.inputs.Block;
import dev.opflow.classic.inputs.LinearMap;
import dev.opflow.classic.inputs.Sums;
import java.util.Arrays;
import java.util.stream.Stream;

/**
 * Finds the nearest of some centres. As |x − c|² = |x|² + (|c|² − 2 c·x), the centres differ only
 * in the bracket, the offset, which is linear in the row.
 */
final class Centres {
  /** A squared distance below this share of the row's squared length is rounding. */
  static final double ROUNDING = 1e-13;

  private final LinearMap offsets;

  /** Hears of a row of a block that is about to change its cluster. */
  interface Mover {
    void move(int row, int to);
  }

  Centres(double[][] centres) {
    offsets =
        new LinearMap(
            Stream.of(centres).map(Centres::timesMinusTwo).toArray(double[][]::new),
            Stream.of(centres).mapToDouble(centre -> Sums.ofProducts(centre, centre)).toArray());
  }

  static double squaredDistance(double squaredLength, double offset) {
    double squared = squaredLength + offset;
    return squared > ROUNDING * squaredLength ? squared : 0;
  }

  /** The map from a row to each centre's offset. */
  LinearMap offsets() {
    return offsets;
  }

  /** Each centre's offset for each row. */
  double[][] offsets(Block block) {
    return offsets.apply(block);
  }

  /**
   * Moves each row to the first of the nearest centres, unless its own is one; gives the offsets.
   */
  double[] assign(Block block, int[] clusters, Mover mover) {
    double[][] byCentre = offsets(block);
    double[] least = byCentre[0].clone();
    for (int centre = 1; centre < byCentre.length; centre++) {
      double[] ofCentre = byCentre[centre];
      for (int row = 0; row < least.length; row++) {
        least[row] = Math.min(least[row], ofCentre[row]);
      }
    }
    for (int row = 0; row < clusters.length; row++) {
      if (clusters[row] < 0 || byCentre[clusters[row]][row] > least[row]) {
        int nearest = 0;
        while (byCentre[nearest][row] > least[row]) {
          nearest++;
        }
        mover.move(row, nearest);
        clusters[row] = nearest;
      }
    }
    return least;
  }

  private static double[] timesMinusTwo(double[] centre) {
    double[] scaled = new double[centre.length];
    Arrays.setAll(scaled, input -> -2 * centre[input]);
    return scaled;
  }
}
