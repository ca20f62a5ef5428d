package dev.opflow.classic.trees;

import java.util.List;
import java.util.SplittableRandom;

/**
 * Finds the best value and the best split of one leaf. With G and H its sums of slopes and
 * curvatures, the best value is −G / (H + l2), which lowers twice the loss by G² / (H + l2).
 *
 * <p>With L and R the H + l2 of two sides, and T = L + R, a split lowers it by G² / T + T × (left G
 * − G × L / T)² / (L × R). Splits differ only in the last fraction, their contrast.
 */
final class NewtonSearch {
  /** A leaf with less curvature would get a value out of all proportion. */
  private static final double LEAST_CURVATURE = 1e-3;

  /** A gain below this share of the unsplit leaf's is rounding. */
  private static final double ROUNDING = 1e-12;

  private final Boosting settings;
  private final List<Bins> columns;
  private final Histograms histograms;
  private final Slopes slopes;
  private final Slopes.Total total;
  private final int minLeafRows;

  /** T, and G / T. */
  private final double bothCurvatures;

  private final double meanSlope;

  /** The contrast of a split that gains nothing. */
  private final double evenContrast;

  private double bestContrast;
  private Split best = Split.NONE;
  private Slopes.Total left;

  NewtonSearch(
      Boosting settings,
      List<Bins> columns,
      Histograms histograms,
      Slopes slopes,
      Slopes.Total total,
      int minLeafRows) {
    this.settings = settings;
    this.columns = columns;
    this.histograms = histograms;
    this.slopes = slopes;
    this.total = total;
    this.minLeafRows = minLeafRows;
    double slope = slopes.slope(total.first());
    bothCurvatures =
        Math.max(LEAST_CURVATURE, slopes.curvature(total.second())) + 2 * settings.l2();
    meanSlope = slope / bothCurvatures;
    evenContrast = slope * (-step() - meanSlope) / bothCurvatures;
    bestContrast = evenContrast - ROUNDING * step() * slope / bothCurvatures;
    left = total;
  }

  /** The best value for the leaf. */
  double step() {
    return -slopes.slope(total.first())
        / (Math.max(LEAST_CURVATURE, slopes.curvature(total.second())) + settings.l2());
  }

  /** Whether the leaf has rows enough for two. */
  boolean isWorthwhile() {
    return slopes.count(total.second()) / 2 >= minLeafRows;
  }

  /** Tries some columns, drawn at random. More are drawn until one has a gain. */
  void search(long[] histogram, SplittableRandom random) {
    int enough = (int) Math.ceil(settings.columnShare() * columns.size());
    ColumnDraw draw = new ColumnDraw(columns.size(), random);
    for (int drawn = 0; drawn < columns.size() && (drawn < enough || !best.exists()); drawn++) {
      tryColumn(histogram, draw.at(drawn));
    }
  }

  /** The best split that has been found, if any. */
  Split best() {
    return best;
  }

  /** The sums of the rows that it sends to one side. */
  Slopes.Total totalOf(boolean isLeft) {
    return isLeft ? left : total.minus(left);
  }

  private void tryColumn(long[] histogram, int column) {
    int gapAt = histograms.offset(column + 1) - 2;
    sweep(histogram, column, 0, 0);
    if (histogram[gapAt + 1] != 0) {
      sweep(histogram, column, histogram[gapAt], histogram[gapAt + 1]);
    }
  }

  /** Moves the bins to the left one by one, which starts with nothing or with the gaps. */
  private void sweep(long[] histogram, int column, long gapsFirst, long gapsSecond) {
    int gapAt = histograms.offset(column + 1) - 2;
    int maxLeftRows = slopes.count(total.second()) - minLeafRows;
    double l2 = settings.l2();
    long first = gapsFirst;
    long second = gapsSecond;
    double contrast = bestContrast;
    int bestAt = -1;
    long bestFirst = 0;
    long bestSecond = 0;
    for (int at = histograms.offset(column); at < gapAt; at += 2) {
      first += histogram[at];
      second += histogram[at + 1];
      int leftRows = slopes.count(second);
      if (leftRows > maxLeftRows) {
        break;
      }
      double leftCurvature = slopes.curvature(second) + l2;
      double rightCurvature = bothCurvatures - leftCurvature;
      double excess = slopes.slope(first) - meanSlope * leftCurvature;
      double product = leftCurvature * rightCurvature;
      if (excess * excess > contrast * product
          && leftRows >= minLeafRows
          && histogram[at + 1] != 0
          && Math.min(leftCurvature, rightCurvature) - l2 >= LEAST_CURVATURE) {
        contrast = excess * excess / product;
        bestAt = at;
        bestFirst = first;
        bestSecond = second;
      }
    }
    if (bestAt >= 0) {
      bestContrast = contrast;
      left = new Slopes.Total(bestFirst, bestSecond);
      best = splitAfter(histogram, column, bestAt, gapsSecond != 0);
    }
  }

  /** Without any gaps among the rows, later ones go with most rows. */
  private Split splitAfter(long[] histogram, int column, int at, boolean gapsAreLeft) {
    int offset = histograms.offset(column);
    int next = at + 2;
    while (histogram[next + 1] == 0) {
      next += 2;
    }
    boolean hasGaps = histogram[histograms.offset(column + 1) - 1] != 0;
    return new Split(
        column,
        (at - offset) / 2,
        (next - offset) / 2,
        hasGaps ? !gapsAreLeft : 2L * slopes.count(left.second()) < slopes.count(total.second()),
        (bestContrast - evenContrast) * bothCurvatures);
  }
}
