package dev.opflow.prepare.features;

import dev.opflow.api.ProblemException;
import dev.opflow.api.Workers;
import dev.opflow.api.table.Batch;
import dev.opflow.api.table.Column;
import dev.opflow.api.table.Table;
import dev.opflow.api.view.Wording;
import dev.opflow.prepare.fitting.Moments;
import dev.opflow.prepare.fitting.Summaries;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * Finds columns that repeat another, by Pearson's correlation. A gap counts as the column's mean.
 */
final class Redundancy {
  private static final int MAX_COLUMNS = 2_000;

  /**
   * This many rows of every column stay in the processor's cache while all pairs are multiplied.
   */
  private static final int BLOCK_ROWS = 512;

  private Redundancy() {}

  static List<Verdict> judge(Table rows, List<Column> columns, double limit, Workers workers) {
    if (columns.size() > MAX_COLUMNS) {
      throw new ProblemException(
          "columns",
          "This would compare %s with each other, and the limit is %s. Select by another method first."
              .formatted(
                  Wording.count(columns.size(), "column"), Wording.count(MAX_COLUMNS, "column")));
    }
    List<Moments> moments = Moments.of(rows, columns);
    double[][] products =
        rows.fold(batch -> products(batch, columns, moments, workers), Summaries::add);
    List<Verdict> verdicts = new ArrayList<>();
    for (int column = 0; column < columns.size(); column++) {
      double strongest = 0;
      String twin = "";
      for (int earlier = 0; earlier < column; earlier++) {
        double strength =
            Math.abs(products[column][earlier])
                / Math.sqrt(products[column][column] * products[earlier][earlier]);
        if (verdicts.get(earlier).kept() && strength > strongest) {
          strongest = strength;
          twin = columns.get(earlier).name();
        }
      }
      boolean kept = strongest <= limit;
      verdicts.add(
          new Verdict(
              columns.get(column).name(), strongest, kept, kept ? "" : ", repeats " + twin));
    }
    return verdicts;
  }

  /** For each column, its sums of products with those up to itself, all taken from their means. */
  private static double[][] products(
      Batch rows, List<Column> columns, List<Moments> moments, Workers workers) {
    List<double[]> numbers =
        columns.stream().map(column -> rows.numbers(column.reference())).toList();
    double[][] products = new double[columns.size()][];
    Arrays.setAll(products, column -> new double[column + 1]);
    double[][] block = new double[columns.size()][BLOCK_ROWS];
    for (int start = 0; start < rows.rowCount(); start += BLOCK_ROWS) {
      for (int column = 0; column < block.length; column++) {
        workers.checkCancelled();
        centre(numbers.get(column), start, moments.get(column).mean(), block[column]);
        for (int other = 0; other <= column; other++) {
          products[column][other] += dot(block[column], block[other]);
        }
      }
    }
    return products;
  }

  private static void centre(double[] numbers, int start, double mean, double[] block) {
    int length = Math.min(BLOCK_ROWS, numbers.length - start);
    for (int row = 0; row < length; row++) {
      block[row] = Double.isFinite(numbers[start + row]) ? numbers[start + row] - mean : 0;
    }
    Arrays.fill(block, length, BLOCK_ROWS, 0);
  }

  /** Four sums, so that no addition waits for the one before it. */
  private static double dot(double[] one, double[] other) {
    double first = 0;
    double second = 0;
    double third = 0;
    double fourth = 0;
    for (int row = 0; row < BLOCK_ROWS; row += 4) {
      first += one[row] * other[row];
      second += one[row + 1] * other[row + 1];
      third += one[row + 2] * other[row + 2];
      fourth += one[row + 3] * other[row + 3];
    }
    return first + second + third + fourth;
  }
}
