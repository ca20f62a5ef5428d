package dev.opflow.classic.algebra;

import dev.opflow.api.Workers;
import dev.opflow.classic.inputs.Block;
import dev.opflow.classic.inputs.Cells;
import dev.opflow.classic.inputs.Sums;
import java.util.Arrays;

/** The weighted means of the inputs, and their population covariance. */
public record Covariance(double[] means, double[][] matrix) implements Scatter {
  /** Measures all rows in one pass. */
  public static Covariance of(Cells cells, double[] weights, Workers workers) {
    int width = cells.encoding().width();
    // The lower triangle of the products, then the sums of the inputs, then the weight.
    double[] sums =
        Sums.over(
            cells.blockCount(),
            width * width + width + 1,
            workers,
            (into, index) -> add(cells.borrow(index), weights, into, width));
    double total = sums[sums.length - 1];
    double[] means = new double[width];
    Arrays.setAll(means, input -> sums[width * width + input] / total);
    double[][] matrix = new double[width][width];
    for (int row = 0; row < width; row++) {
      for (int column = 0; column <= row; column++) {
        matrix[row][column] = sums[row * width + column] / total - means[row] * means[column];
        matrix[column][row] = matrix[row][column];
      }
    }
    return new Covariance(means, matrix);
  }

  @Override
  public double[][] directions(Algebra.Spectrum spectrum, int count, Workers workers) {
    return Arrays.copyOf(spectrum.vectors(), count);
  }

  private static void add(Block block, double[] allWeights, double[] sums, int width) {
    double[] weights = block.shareOf(allWeights);
    block.addRows(weights, sums, width * width);
    double total = 0;
    boolean isUnweighted = true;
    for (int row = 0; row < block.rows(); row++) {
      total += weights[row];
      isUnweighted &= weights[row] == 1;
    }
    sums[sums.length - 1] += total;
    for (int text = 0; text < block.ones().length; text++) {
      addProductsOfText(block, text, weights, sums, width);
    }
    double[] numbers = isUnweighted ? block.numbers() : timesRoots(block, weights);
    Algebra.addProducts(numbers, block.stride(), sums, width);
  }

  /** The products of a text's inputs with the numbers, with earlier texts and with themselves. */
  private static void addProductsOfText(
      Block block, int text, double[] weights, double[] sums, int width) {
    int[] ones = block.ones()[text];
    Block upToText =
        new Block(
            block.start(),
            block.rows(),
            block.stride(),
            block.numbers(),
            Arrays.copyOf(block.ones(), text + 1));
    for (int row = 0; row < block.rows(); row++) {
      if (ones[row] >= 0) {
        upToText.addRow(row, weights[row], sums, ones[row] * width);
      }
    }
  }

  private static double[] timesRoots(Block block, double[] weights) {
    double[] roots = Arrays.stream(weights).map(Math::sqrt).toArray();
    double[] numbers = block.numbers().clone();
    for (int first = 0; first < numbers.length; first += block.stride()) {
      for (int row = 0; row < block.rows(); row++) {
        numbers[first + row] *= roots[row];
      }
    }
    return numbers;
  }
}
