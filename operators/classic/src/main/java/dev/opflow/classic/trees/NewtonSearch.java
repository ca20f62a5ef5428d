package dev.opflow.classic.trees;

import java.util.List;
import java.util.SplittableRandom;

/**
 * Finds the best split in a histogram. With G and H a leaf's sums of slopes and curvatures, its
 * best value is −G / (H + l2), which lowers twice the loss by G² / (H + l2).
 */
final class NewtonSearch {
  /** A leaf with less curvature would get a value out of all proportion. */
  private static final double LEAST_CURVATURE = 1e-3;

  /** A gain below this share of the unsplit leaf's is rounding. */
  private static final double ROUNDING = 1e-12;

  private final List<Bins> columns;
  private final Histograms histograms;
  private final Slopes slopes;
  private final int minLeafRows;
  private final double l2;
  private final int columnsPerSplit;

  private long totalFirst;
  private long totalSecond;
  private double unsplitScore;
  private double bestScore;
  private Split best = Split.NONE;

  NewtonSearch(
      Boosting settings,
      List<Bins> columns,
      Histograms histograms,
      Slopes slopes,
      int minLeafRows) {
    this.columns = columns;
    this.histograms = histograms;
    this.slopes = slopes;
    this.minLeafRows = minLeafRows;
    l2 = settings.l2();
    columnsPerSplit = (int) Math.ceil(settings.columnShare() * columns.size());
  }

  /** The best value for a leaf. */
  double step(long[] histogram) {
    sumUp(histogram);
    return -slopes.slope(totalFirst)
        / (Math.max(LEAST_CURVATURE, slopes.curvature(totalSecond)) + l2);
  }

  /** The best split on some columns, drawn at random. More are drawn until one has a gain. */
  Split best(long[] histogram, SplittableRandom random) {
    double step = step(histogram);
    unsplitScore = -step * slopes.slope(totalFirst);
    bestScore = unsplitScore * (1 + ROUNDING);
    best = Split.NONE;
    if (slopes.count(totalSecond) / 2 >= minLeafRows) {
      ColumnDraw draw = new ColumnDraw(columns.size(), random);
      for (int drawn = 0;
          drawn < columns.size() && (drawn < columnsPerSplit || !best.exists());
          drawn++) {
        tryColumn(histogram, draw.at(drawn));
      }
    }
    return best;
  }

  private void sumUp(long[] histogram) {
    totalFirst = 0;
    totalSecond = 0;
    for (int at = 0; at < histograms.offset(1); at += 2) {
      totalFirst += histogram[at];
      totalSecond += histogram[at + 1];
    }
  }

  private void tryColumn(long[] histogram, int column) {
    int gapAt = histograms.offset(column) + 2 * columns.get(column).gap();
    sweep(histogram, column, 0, 0);
    if (histogram[gapAt + 1] != 0) {
      sweep(histogram, column, histogram[gapAt], histogram[gapAt + 1]);
    }
  }

  /** Moves the bins to the left one by one, which starts with nothing or with the gaps. */
  private void sweep(long[] histogram, int column, long gapsFirst, long gapsSecond) {
    int offset = histograms.offset(column);
    int bins = columns.get(column).gap();
    int maxLeftRows = slopes.count(totalSecond) - minLeafRows;
    double slope = slopes.slope(totalFirst);
    double curvature = slopes.curvature(totalSecond) + 2 * l2;
    long first = gapsFirst;
    long second = gapsSecond;
    double score = bestScore;
    int below = -1;
    long belowSecond = 0;
    for (int bin = 0; bin < bins; bin++) {
      first += histogram[offset + 2 * bin];
      second += histogram[offset + 2 * bin + 1];
      int leftRows = slopes.count(second);
      if (leftRows > maxLeftRows) {
        break;
      }
      if (leftRows >= minLeafRows) {
        double leftSlope = slopes.slope(first);
        double rightSlope = slope - leftSlope;
        double left = slopes.curvature(second) + l2;
        double right = curvature - left;
        double numerator = leftSlope * leftSlope * right + rightSlope * rightSlope * left;
        if (numerator > score * left * right
            && histogram[offset + 2 * bin + 1] != 0
            && Math.min(left, right) - l2 >= LEAST_CURVATURE) {
          score = numerator / (left * right);
          below = bin;
          belowSecond = second;
        }
      }
    }
    if (below >= 0) {
      bestScore = score;
      boolean hasGaps = histogram[offset + 2 * bins + 1] != 0;
      boolean gapsGoRight =
          hasGaps ? gapsSecond == 0 : 2L * slopes.count(belowSecond) < slopes.count(totalSecond);
      best =
          new Split(
              column,
              below,
              nextFilled(histogram, offset, below),
              gapsGoRight,
              score - unsplitScore);
    }
  }

  private static int nextFilled(long[] histogram, int offset, int bin) {
    int next = bin + 1;
    while (histogram[offset + 2 * next + 1] == 0) {
      next++;
    }
    return next;
  }
}
