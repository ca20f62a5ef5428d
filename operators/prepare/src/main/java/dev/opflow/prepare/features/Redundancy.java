package dev.opflow.prepare.features;

import dev.opflow.api.ProblemException;
import dev.opflow.api.Workers;
import dev.opflow.api.table.Batch;
import dev.opflow.api.table.Column;
import dev.opflow.api.table.Table;
import dev.opflow.api.view.Wording;
import dev.opflow.prepare.fitting.Moments;
import dev.opflow.prepare.fitting.PairProducts;
import java.util.ArrayList;
import java.util.List;

/**
 * Finds columns that repeat another, by Pearson's correlation. A gap counts as the column's mean.
 */
final class Redundancy {
  private static final int MAX_COLUMNS = 2_000;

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
    PairProducts products =
        rows.fold(batch -> products(batch, columns, moments, workers), PairProducts::absorb);
    List<Verdict> verdicts = new ArrayList<>();
    for (Column column : columns) {
      verdicts.add(judgeNext(column.name(), verdicts, products, limit));
    }
    return verdicts;
  }

  /** Compares the column that follows the earlier ones with those of them that are kept. */
  private static Verdict judgeNext(
      String name, List<Verdict> earlier, PairProducts products, double limit) {
    int column = earlier.size();
    double strongest = 0;
    String twin = "";
    for (int other = 0; other < column; other++) {
      double strength =
          Math.abs(products.of(column, other))
              / Math.sqrt(products.of(column, column) * products.of(other, other));
      if (earlier.get(other).kept() && strength > strongest) {
        strongest = strength;
        twin = earlier.get(other).column();
      }
    }
    boolean kept = strongest <= limit;
    return new Verdict(name, strongest, kept, kept ? "" : ", repeats " + twin);
  }

  private static PairProducts products(
      Batch rows, List<Column> columns, List<Moments> moments, Workers workers) {
    List<double[]> numbers = workers.map(columns, column -> rows.numbers(column.reference()));
    PairProducts products = new PairProducts(columns.size());
    double[][] block = new double[PairProducts.BLOCK_ROWS][columns.size()];
    for (int start = 0; start < rows.rowCount(); start += block.length) {
      for (int column = 0; column < columns.size(); column++) {
        centre(numbers.get(column), start, moments.get(column).mean(), block, column);
      }
      products.add(block, workers);
    }
    return products;
  }

  /** Writes one column of a block: the distances from the mean, and 0 beyond the last row. */
  private static void centre(
      double[] numbers, int start, double mean, double[][] block, int column) {
    for (int line = 0; line < block.length; line++) {
      int row = start + line;
      block[line][column] =
          row < numbers.length && Double.isFinite(numbers[row]) ? numbers[row] - mean : 0;
    }
  }
}
