package dev.opflow.classic.trees;

import dev.opflow.api.Workers;
import dev.opflow.classic.inputs.Cells;
import dev.opflow.classic.inputs.Sample;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;

/**
 * A column whose positions are replaced by the index of the nearest of some marks. With no more
 * distinct values than marks, each value is a mark, and no split is lost.
 *
 * @param marks rising
 * @param ofRows each row's bin; that of a gap comes after those of the marks
 */
record Bins(double[] marks, char[] ofRows) {
  /** The threshold that parts all values from the gaps. */
  static final double ABOVE_ALL = Math.nextDown(Double.MAX_VALUE);

  private static final int MIN_SAMPLE = 20_000;
  private static final int SAMPLE_OF_A_MARK = 25;

  /** Bins all columns, with marks that come from the given rows. */
  static List<Bins> of(Sample sample, Axes axes, int[] rows, int maxMarks, Workers workers) {
    int[] drawn = draw(rows, Math.max(MIN_SAMPLE, SAMPLE_OF_A_MARK * maxMarks));
    Cells cells = sample.fitCells();
    return workers.map(
        IntStream.range(0, axes.places().length).boxed().toList(),
        column -> {
          double[] positions = axes.positions(cells, column);
          double[] marks = marks(sorted(positions, drawn, rows), maxMarks);
          return new Bins(marks, assign(positions, cells.rowCount(), marks));
        });
  }

  /** The bin of gaps. */
  int gap() {
    return marks.length;
  }

  /** A threshold between two bins: halfway, so that it favours neither. */
  double threshold(int below, int above) {
    return above == gap() ? ABOVE_ALL : between(marks[below], marks[above]);
  }

  private static double between(double low, double high) {
    double middle = low / 2 + high / 2;
    return (middle < high ? middle : low) + 0.0; // No -0.
  }

  /** One row out of each run of rows, since every n-th row of a periodic table would be alike. */
  private static int[] draw(int[] rows, int count) {
    int run = Math.ceilDiv(rows.length, count);
    SplittableRandom random = new SplittableRandom(rows.length);
    return run <= 1
        ? rows
        : IntStream.range(0, rows.length / run)
            .map(index -> rows[index * run + random.nextInt(run)])
            .toArray();
  }

  /** The drawn values, and the extremes of all, so that a flag which is rarely set still counts. */
  private static double[] sorted(double[] positions, int[] drawn, int[] rows) {
    double least = Double.POSITIVE_INFINITY;
    double greatest = Double.NEGATIVE_INFINITY;
    for (int row : rows) {
      double position = positions[row];
      if ((position < least || position > greatest) && Double.isFinite(position)) {
        least = Math.min(least, position);
        greatest = Math.max(greatest, position);
      }
    }
    if (least > greatest) {
      return new double[0];
    }
    double[] values = new double[drawn.length + 2];
    values[0] = least;
    values[1] = greatest;
    int count = 2;
    for (int row : drawn) {
      if (Double.isFinite(positions[row])) {
        values[count++] = positions[row];
      }
    }
    values = Arrays.copyOf(values, count);
    Arrays.sort(values);
    return values;
  }

  /** Quantiles, in which a very common value counts only as far as it takes to be one. */
  private static double[] marks(double[] sorted, int maxMarks) {
    double[] distinct = thin(sorted, 1);
    if (distinct.length <= maxMarks) {
      return distinct;
    }
    double[] levelled = thin(sorted, Math.ceilDiv(sorted.length, maxMarks - 1));
    double[] quantiles = new double[maxMarks];
    Arrays.setAll(
        quantiles, mark -> levelled[(int) ((long) mark * (levelled.length - 1) / (maxMarks - 1))]);
    return thin(quantiles, 1);
  }

  /** Keeps at most that many copies of each value. */
  private static double[] thin(double[] sorted, int copies) {
    double[] kept = new double[sorted.length];
    int count = 0;
    for (int index = 0; index < sorted.length; index++) {
      if (index < copies || sorted[index] != sorted[index - copies]) {
        kept[count++] = sorted[index];
      }
    }
    return Arrays.copyOf(kept, count);
  }

  /** A binary search without branches, which takes each of its steps for many rows at once. */
  private static char[] assign(double[] positions, int rowCount, double[] marks) {
    int size = Integer.highestOneBit(Math.max(1, 2 * marks.length - 1));
    double[] thresholds = new double[size];
    Arrays.setAll(
        thresholds,
        bin ->
            bin + 1 < marks.length
                ? between(marks[bin], marks[bin + 1])
                : Double.POSITIVE_INFINITY);
    char[] bins = new char[rowCount];
    for (int start = 0; start < rowCount; start += Tree.BLOCK_ROWS) {
      int end = Math.min(rowCount, start + Tree.BLOCK_ROWS);
      for (int step = size / 2; step > 0; step /= 2) {
        advance(positions, thresholds, step, bins, start, end);
      }
      for (int row = start; row < end; row++) {
        bins[row] = Double.isFinite(positions[row]) ? bins[row] : (char) marks.length;
      }
    }
    return bins;
  }

  private static void advance(
      double[] positions, double[] thresholds, int step, char[] bins, int start, int end) {
    for (int row = start; row < end; row++) {
      int bin = bins[row];
      bins[row] = (char) (bin + (step & -Tree.side(positions[row], thresholds[bin + step - 1])));
    }
  }
}
