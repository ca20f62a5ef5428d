package dev.opflow.prepare.categories;

import dev.opflow.prepare.fitting.Summaries;
import java.util.Arrays;
import java.util.stream.DoubleStream;

/**
 * Smoothed means of an outcome by category: (sum + smoothing × overall mean) / (rows + smoothing).
 *
 * @param ofCode the means over all folds, for new rows
 * @param ofRow each row's mean over the folds that it is not in
 */
record FoldMeans(double[] ofCode, double[] ofRow) {
  static FoldMeans of(int[] codes, int codeCount, double[] outcome, Folds folds, double smoothing) {
    int[] foldOfRow = folds.ofRow();
    double[][] sums = new double[folds.count() + 1][codeCount];
    double[][] counts = new double[folds.count() + 1][codeCount];
    for (int row = 0; row < codes.length; row++) {
      sums[foldOfRow[row]][codes[row]] += outcome[row];
      counts[foldOfRow[row]][codes[row]]++;
    }
    double[][] means = new double[folds.count() + 1][];
    Arrays.setAll(means, fold -> smoothed(without(fold, sums), without(fold, counts), smoothing));
    double[] ofRow = new double[codes.length];
    for (int row = 0; row < codes.length; row++) {
      ofRow[row] = means[foldOfRow[row]][codes[row]];
    }
    return new FoldMeans(means[folds.count()], ofRow);
  }

  /** Adds up the other folds. The last entry is no fold, but the rows that must not count. */
  private static double[] without(int leftOut, double[][] byFold) {
    double[] total = new double[byFold[0].length];
    for (int fold = 0; fold < byFold.length - 1; fold++) {
      if (fold != leftOut) {
        Summaries.add(total, byFold[fold]);
      }
    }
    return total;
  }

  private static double[] smoothed(double[] sums, double[] counts, double smoothing) {
    double overall = DoubleStream.of(sums).sum() / DoubleStream.of(counts).sum();
    double[] means = new double[sums.length];
    Arrays.setAll(
        means,
        code ->
            counts[code] == 0
                ? overall
                : (sums[code] + smoothing * overall) / (counts[code] + smoothing));
    return means;
  }
}
