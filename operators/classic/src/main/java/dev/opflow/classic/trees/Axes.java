package dev.opflow.classic.trees;

import dev.opflow.api.Workers;
import dev.opflow.api.table.Ordering;
import dev.opflow.classic.inputs.Cells;
import dev.opflow.classic.inputs.Sample;
import dev.opflow.classic.inputs.Sums;
import dev.opflow.learning.encoding.Encoding;
import dev.opflow.learning.encoding.OneHot;
import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Puts every column on a line, so that each split is a threshold. A number stays as it is. A text's
 * categories are ordered once, by the label that their rows have; with many classes, along the
 * direction in which their shares of the classes differ most (Wright and König, 2019).
 *
 * @param places for each text column the place of each category, or NaN if it counts as a gap;
 *     empty for the other columns
 */
public record Axes(Encoding encoding, double[][] places) {
  /** Each category's mean is drawn towards the overall mean as if by this many more rows. */
  private static final double PRIOR_ROWS = 10;

  /** Among many categories, those of a few rows would only pass their own labels on. */
  private static final int MIN_ROWS_OF_ONE_AMONG_MANY = 10;

  private static final int MANY_CATEGORIES = 16;
  private static final int POWER_ITERATIONS = 30;

  static Axes fit(Sample sample, int[] rows, Workers workers) {
    Encoding encoding = sample.cells().encoding();
    double[] overall = sample.means(rows);
    double[][] places = new double[encoding.columns().size()][0];
    workers.forEach(
        places.length,
        column -> {
          if (encoding.columns().get(column) instanceof OneHot text) {
            places[column] = order(sample, rows, sample.cells().columns()[column], text, overall);
          }
        });
    return new Axes(encoding, places);
  }

  /** Where the rows of a column lie. A gap is not finite. */
  double[] positions(Cells cells, int column) {
    double[] values = cells.columns()[column];
    if (!(encoding.columns().get(column) instanceof OneHot)) {
      return values;
    }
    double[] positions = new double[cells.rowCount()];
    for (int row = 0; row < positions.length; row++) {
      positions[row] = values[row] >= 0 ? places[column][(int) values[row]] : Double.NaN;
    }
    return positions;
  }

  double[][] positions(Cells cells) {
    return IntStream.range(0, places.length)
        .mapToObj(column -> positions(cells, column))
        .toArray(double[][]::new);
  }

  private static double[] order(
      Sample sample, int[] rows, double[] cells, OneHot text, double[] overall) {
    int count = text.categories().size();
    int[] sizes = new int[count];
    double[] weights = new double[count];
    double[][] offsets = new double[count][overall.length];
    for (int row : rows) {
      if (cells[row] >= 0) {
        int category = (int) cells[row];
        sizes[category]++;
        weights[category] += sample.weights()[row];
        sample.addTarget(row, offsets[category]);
      }
    }
    for (int category = 0; category < count; category++) {
      double weight = weights[category];
      double[] offset = offsets[category];
      Arrays.setAll(
          offset, output -> (offset[output] - weight * overall[output]) / (weight + PRIOR_ROWS));
    }
    double[] direction = mainDirection(offsets, weights, overall.length);
    int least = count > MANY_CATEGORIES ? MIN_ROWS_OF_ONE_AMONG_MANY : 1;
    return placesBy(
        Stream.of(offsets).mapToDouble(offset -> Sums.ofProducts(offset, direction)).toArray(),
        category -> sizes[category] >= least);
  }

  private static double[] placesBy(double[] keys, IntPredicate counts) {
    int[] order = IntStream.of(Ordering.rising(keys)).filter(counts).toArray();
    double[] places = new double[keys.length];
    Arrays.fill(places, Double.NaN);
    for (int place = 0; place < order.length; place++) {
      places[order[place]] = place;
    }
    return places;
  }

  /** The first principal component of weighted points around the origin, by power iteration. */
  private static double[] mainDirection(double[][] points, double[] weights, int dimensions) {
    double[] direction = new SplittableRandom(dimensions).doubles(dimensions).toArray();
    for (int iteration = 0; iteration < POWER_ITERATIONS && dimensions > 1; iteration++) {
      double[] next = new double[dimensions];
      for (int point = 0; point < points.length; point++) {
        double pull = weights[point] * Sums.ofProducts(points[point], direction);
        for (int dimension = 0; dimension < dimensions; dimension++) {
          next[dimension] += pull * points[point][dimension];
        }
      }
      double length = Math.sqrt(Sums.ofProducts(next, next));
      if (length > 0) {
        Arrays.setAll(direction, dimension -> next[dimension] / length);
      }
    }
    return direction;
  }
}
