package dev.opflow.prepare.balance;

import dev.opflow.api.Workers;
import dev.opflow.api.table.Batch;
import dev.opflow.api.table.Column;
import dev.opflow.api.table.Ordering;
import dev.opflow.api.table.Texts;
import dev.opflow.api.table.Values;
import dev.opflow.prepare.fitting.Moments;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Rows as points. Numbers are standardised, so that units do not matter, and a gap counts as the
 * mean. Two different categories are as far apart as two random numbers are on average.
 */
record Space(List<Axis> axes, int rowCount) {
  /**
   * Neighbours are exact among this many rows. More rows are halved, again and again, along their
   * widest axis, and each looks only within its own share: so the time grows with the rows, and not
   * with their square.
   */
  static final int MAX_COMPARED = 2_048;

  private static final float SQUARED_DISTANCE_OF_CATEGORIES = 2;

  /** One feature. Categories are numbered, and only their equality counts. */
  record Axis(float[] positions, boolean categorical) {
    static Axis of(Values values) {
      float[] positions = new float[values.size()];
      if (values instanceof Texts texts) {
        int[] codes = texts.renumbered().codes();
        for (int row = 0; row < positions.length; row++) {
          positions[row] = (float) codes[row];
        }
        return new Axis(positions, true);
      }
      double[] numbers = values.numbers();
      Moments moments = Moments.of(numbers);
      double deviation = moments.deviation();
      for (int row = 0; row < positions.length; row++) {
        double position = (numbers[row] - moments.mean()) / deviation;
        positions[row] = Double.isFinite(position) ? (float) position : 0;
      }
      return new Axis(positions, false);
    }

    Axis take(int[] rows) {
      float[] taken = new float[rows.length];
      for (int index = 0; index < rows.length; index++) {
        taken[index] = positions[rows[index]];
      }
      return new Axis(taken, categorical);
    }

    /**
     * The variance among some rows, which for categories is at most that of a standardised number.
     */
    double spread(int[] rows) {
      double sum = 0;
      double squares = 0;
      for (int row : rows) {
        sum += positions[row];
        squares += (double) positions[row] * positions[row];
      }
      double variance = (squares - sum * sum / rows.length) / rows.length;
      return categorical ? Math.min(variance, 0.5) : variance;
    }

    void addSquaredDistances(int from, float[] distances) {
      float origin = positions[from];
      if (categorical) {
        for (int row = 0; row < distances.length; row++) {
          distances[row] +=
              SQUARED_DISTANCE_OF_CATEGORIES * Math.min(1, Math.abs(positions[row] - origin));
        }
      } else {
        for (int row = 0; row < distances.length; row++) {
          float gap = positions[row] - origin;
          distances[row] += gap * gap;
        }
      }
    }
  }

  static Space of(Batch rows, List<Column> features, Workers workers) {
    return new Space(
        workers.map(features, column -> Axis.of(rows.values(column.name()))), rows.rowCount());
  }

  /** For each row, that many other rows, the nearest first. */
  int[][] nearest(int count, Workers workers) {
    List<int[]> shares = List.of(IntStream.range(0, rowCount).toArray());
    while (shares.getLast().length > MAX_COMPARED) {
      shares = workers.map(shares, this::halves).stream().flatMap(List::stream).toList();
    }
    int[][] nearest = new int[rowCount][];
    List<int[]> groups = shares;
    workers.forEach(groups.size(), group -> search(groups.get(group), count, nearest, workers));
    return nearest;
  }

  /** The lower and the upper half along the widest axis. The upper is never the smaller. */
  private List<int[]> halves(int[] rows) {
    int[] sorted = rows;
    if (!axes.isEmpty()) {
      List<Double> spreads = axes.stream().map(axis -> axis.spread(rows)).toList();
      float[] positions = axes.get(spreads.indexOf(Collections.max(spreads))).positions();
      int[] order =
          Ordering.rising(IntStream.of(rows).mapToDouble(row -> positions[row]).toArray());
      sorted = IntStream.of(order).map(index -> rows[index]).toArray();
    }
    int middle = rows.length / 2;
    return List.of(Arrays.copyOf(sorted, middle), Arrays.copyOfRange(sorted, middle, rows.length));
  }

  private void search(int[] rows, int count, int[][] nearest, Workers workers) {
    List<Axis> local = axes.stream().map(axis -> axis.take(rows)).toList();
    float[] distances = new float[rows.length];
    for (int from = 0; from < rows.length; from++) {
      workers.checkCancelled();
      Arrays.fill(distances, 0);
      for (Axis axis : local) {
        axis.addSquaredDistances(from, distances);
      }
      distances[from] = Float.POSITIVE_INFINITY;
      nearest[rows[from]] = least(distances, rows, count);
    }
  }

  /** The rows with the least distances, kept in order by insertion. */
  private static int[] least(float[] distances, int[] rows, int count) {
    int[] best = new int[count];
    float[] bestDistances = new float[count];
    Arrays.fill(bestDistances, Float.POSITIVE_INFINITY);
    float worst = Float.POSITIVE_INFINITY;
    for (int index = 0; index < distances.length; index++) {
      if (distances[index] < worst) {
        int place = count - 1;
        for (; place > 0 && bestDistances[place - 1] > distances[index]; place--) {
          best[place] = best[place - 1];
          bestDistances[place] = bestDistances[place - 1];
        }
        best[place] = rows[index];
        bestDistances[place] = distances[index];
        worst = bestDistances[count - 1];
      }
    }
    return best;
  }
}
