package dev.opflow.classic.algebra;

import dev.opflow.api.ProblemException;
import dev.opflow.api.Workers;
import dev.opflow.classic.inputs.Block;
import dev.opflow.classic.inputs.Cells;
import dev.opflow.classic.inputs.LinearMap;
import dev.opflow.classic.inputs.Sums;
import java.util.Arrays;
import java.util.List;

/**
 * The {@link Scatter} of a table with fewer rows than inputs: the product of each pair of rows.
 *
 * @param roots for each row, the root of its share of the weight
 */
public record Gram(List<Block> blocks, double[] roots, double[] means, double[][] matrix)
    implements Scatter {
  /** An eigenvalue below this share of the greatest is rounding. */
  private static final double ROUNDING = 1e-13;

  /** The combinations that one task works out. */
  private static final int TASK_SIZE = 64;

  /** Whether this matrix is smaller than the covariance. */
  public static boolean suits(Cells cells) {
    return cells.rowCount() < cells.encoding().width();
  }

  /**
   * Measures all rows.
   *
   * @throws ProblemException if they are too many
   */
  public static Gram of(Cells cells, double[] weights, Workers workers) {
    int rows = cells.rowCount();
    Scatter.requireSmall(rows, cells);
    List<Block> blocks = cells.blocks(workers);
    double total = Arrays.stream(weights, 0, rows).sum();
    double[] shares = Arrays.stream(weights, 0, rows).map(weight -> weight / total).toArray();
    double[] means = new double[cells.encoding().width()];
    blocks.forEach(block -> block.addRows(block.shareOf(shares), means, 0));
    Gram gram =
        new Gram(
            blocks, Arrays.stream(shares).map(Math::sqrt).toArray(), means, new double[rows][rows]);
    // (x − m)·(y − m) = x·y + (m·m / 2 − m·x) + (m·m / 2 − m·y)
    LinearMap toOffset =
        new LinearMap(
            new double[][] {Arrays.stream(means).map(mean -> -mean).toArray()},
            new double[] {Sums.ofProducts(means, means) / 2});
    List<double[]> offsets = workers.map(blocks, block -> toOffset.apply(block)[0]);
    workers.forEach(
        blocks.size() * blocks.size(),
        pair -> {
          int one = pair / blocks.size();
          int other = pair % blocks.size();
          if (other <= one) {
            gram.fill(blocks.get(one), offsets.get(one), blocks.get(other), offsets.get(other));
          }
        });
    return gram;
  }

  /** Where the rows do not vary any more, no direction is left, and the vector is 0. */
  @Override
  public double[][] directions(Algebra.Spectrum spectrum, int count, Workers workers) {
    double[] values = spectrum.values();
    double[][] factors = new double[count][roots.length];
    for (int rank = 0; rank < Math.min(count, values.length); rank++) {
      if (values[rank] > ROUNDING * values[0]) {
        double length = Math.sqrt(values[rank]);
        factors[rank] =
            Arrays.stream(spectrum.vectors()[rank]).map(part -> part / length).toArray();
      }
    }
    return combinations(factors, workers);
  }

  /** Zᵀa for each a, which has a factor for each row. */
  public double[][] combinations(double[][] factors, Workers workers) {
    double[][] combinations = new double[factors.length][];
    workers.forEach(
        Math.ceilDiv(factors.length, TASK_SIZE),
        task -> {
          int first = task * TASK_SIZE;
          double[][] some =
              combine(
                  Arrays.copyOfRange(factors, first, Math.min(factors.length, first + TASK_SIZE)));
          System.arraycopy(some, 0, combinations, first, some.length);
        });
    return combinations;
  }

  private double[][] combine(double[][] factors) {
    double[][] ofRows = new double[factors.length][roots.length];
    for (int index = 0; index < factors.length; index++) {
      double[] own = factors[index];
      Arrays.setAll(ofRows[index], row -> own[row] * roots[row]);
    }
    double[] sums = new double[factors.length * means.length];
    for (Block block : blocks) {
      double[][] shares = Arrays.stream(ofRows).map(block::shareOf).toArray(double[][]::new);
      Algebra.addRows(block, shares, sums);
      for (int index = 0; index < shares.length; index++) {
        block.addOnes(shares[index], sums, index * means.length);
      }
    }
    double[][] centred = new double[factors.length][means.length];
    for (int index = 0; index < factors.length; index++) {
      int first = index * means.length;
      double total = Arrays.stream(ofRows[index]).sum();
      Arrays.setAll(centred[index], input -> sums[first + input] - total * means[input]);
    }
    return centred;
  }

  private void fill(Block one, double[] oneOffsets, Block other, double[] otherOffsets) {
    double[] products = Algebra.productsOfRows(one, other);
    for (int text = 0; text < one.ones().length; text++) {
      addMatches(one.ones()[text], other.ones()[text], products);
    }
    for (int place = 0; place < one.rows(); place++) {
      int row = one.start() + place;
      for (int otherPlace = 0; otherPlace < other.rows(); otherPlace++) {
        int column = other.start() + otherPlace;
        double centred =
            products[place * other.rows() + otherPlace]
                + oneOffsets[place]
                + otherOffsets[otherPlace];
        matrix[row][column] = centred * roots[row] * roots[column];
        matrix[column][row] = matrix[row][column];
      }
    }
  }

  /** The one-hot inputs of two rows have the product 1 if their category is the same. */
  private static void addMatches(int[] ones, int[] others, double[] products) {
    for (int row = 0; row < ones.length; row++) {
      for (int other = 0; other < others.length && ones[row] >= 0; other++) {
        products[row * others.length + other] += ones[row] == others[other] ? 1 : 0;
      }
    }
  }
}
