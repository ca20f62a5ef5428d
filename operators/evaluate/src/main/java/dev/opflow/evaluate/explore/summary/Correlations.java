package dev.opflow.evaluate.explore.summary;

import dev.opflow.api.Workers;
import dev.opflow.prepare.fitting.Moments;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalDouble;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/**
 * The correlation of each pair of columns, over the rows in which both are finite. It is NaN where
 * one of them is constant there.
 *
 * @param rows the number of those rows
 */
record Correlations(double[][] values, long[][] rows) {
  /** Rows are summed in blocks of this size, whatever the number of threads. */
  private static final int BLOCK_ROWS = 16_384;

  /** Where gaps leave less than this share of a column's squares, too few digits are left. */
  private static final double CANCELLATION = 1e-4;

  private record Block(double[][] columns, int start, int end) {}

  /**
   * Pearson's correlations.
   *
   * @param chunks consecutive rows, each as the numbers of every column
   */
  static Correlations pearson(List<double[][]> chunks, Workers workers) {
    List<Integer> columns = IntStream.range(0, chunks.getFirst().length).boxed().toList();
    List<Moments> moments =
        workers.map(
            columns,
            column ->
                chunks.stream()
                    .map(chunk -> Moments.of(chunk[column]))
                    .reduce(Moments::merge)
                    .orElseThrow());
    Products products = products(chunks, moments, workers);
    Correlations found =
        new Correlations(
            new double[columns.size()][columns.size()], new long[columns.size()][columns.size()]);
    workers.forEach(
        columns.size(),
        one -> {
          for (int other = 0; other <= one; other++) {
            long shared =
                moments.get(one).count() - (long) products.lost(one, other, Products.Lost::counts);
            found.rows[one][other] = shared;
            found.rows[other][one] = shared;
            OptionalDouble value = fromSums(products, one, other, shared);
            found.set(
                one,
                other,
                value.isPresent() ? value.getAsDouble() : afresh(chunks, one, other, workers));
          }
        });
    return found;
  }

  private static Products products(
      List<double[][]> chunks, List<Moments> moments, Workers workers) {
    double[] centres = moments.stream().mapToDouble(Moments::mean).toArray();
    // Any scale gives the same correlation. This one keeps squares from overflowing.
    double[] scales =
        moments.stream()
            .mapToDouble(
                column ->
                    column.max() > column.min()
                        ? Math.scalb(1.0, -Math.getExponent(column.max() - column.min()))
                        : 0)
            .toArray();
    List<Block> blocks = new ArrayList<>();
    for (double[][] chunk : chunks) {
      for (int start = 0; start < chunk[0].length; start += BLOCK_ROWS) {
        blocks.add(new Block(chunk, start, Math.min(chunk[0].length, start + BLOCK_ROWS)));
      }
    }
    return workers
        .map(
            blocks,
            block -> {
              Products sums = new Products(centres.length);
              sums.add(block.columns(), block.start(), block.end(), centres, scales, workers);
              return sums;
            })
        .stream()
        .reduce(Products::absorb)
        .orElseGet(() -> new Products(centres.length));
  }

  /** Empty where the sums cannot be trusted. */
  private static OptionalDouble fromSums(Products products, int x, int y, long rows) {
    if (rows < 2 || products.product(x, x) == 0 || products.product(y, y) == 0) {
      return OptionalDouble.of(Double.NaN);
    }
    double sumX = products.sum(x) - products.lost(x, y, Products.Lost::sums);
    double sumY = products.sum(y) - products.lost(y, x, Products.Lost::sums);
    double squaresX =
        products.product(x, x) - products.lost(x, y, Products.Lost::squares) - sumX * sumX / rows;
    double squaresY =
        products.product(y, y) - products.lost(y, x, Products.Lost::squares) - sumY * sumY / rows;
    boolean losesRows =
        products.lost(x, y, Products.Lost::counts) + products.lost(y, x, Products.Lost::counts) > 0;
    if (losesRows
        && (squaresX < CANCELLATION * products.product(x, x)
            || squaresY < CANCELLATION * products.product(y, y))) {
      return OptionalDouble.empty();
    }
    return OptionalDouble.of(
        (products.product(x, y) - sumX * sumY / rows) / Math.sqrt(squaresX * squaresY));
  }

  /** From a copy of just the rows that two columns share. */
  private static double afresh(List<double[][]> chunks, int one, int other, Workers workers) {
    workers.checkCancelled();
    DoubleStream.Builder x = DoubleStream.builder();
    DoubleStream.Builder y = DoubleStream.builder();
    for (double[][] chunk : chunks) {
      for (int row = 0; row < chunk[one].length; row++) {
        if (Double.isFinite(chunk[one][row]) && Double.isFinite(chunk[other][row])) {
          x.add(chunk[one][row]);
          y.add(chunk[other][row]);
        }
      }
    }
    double[][] shared = {x.build().toArray(), y.build().toArray()};
    return pearson(List.<double[][]>of(shared), Workers.SERIAL).values[0][1];
  }

  /** Rounding may carry a value past ±1, or a column's own off 1. */
  void set(int one, int other, double value) {
    double bounded = one == other && !Double.isNaN(value) ? 1 : Math.clamp(value, -1, 1);
    values[one][other] = bounded;
    values[other][one] = bounded;
  }
}
