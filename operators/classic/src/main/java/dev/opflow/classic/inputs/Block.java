package dev.opflow.classic.inputs;

/**
 * The inputs of some consecutive rows. A text costs one index a row, however many categories it
 * has.
 *
 * @param start the first row's index among all rows
 * @param stride the rows, padded with rows of zeros for the {@link Kernels}
 * @param numbers the numeric inputs, one after the other, each {@code stride} long
 * @param ones for each text column and row, the input that is 1, or -1 if none is
 */
public record Block(int start, int rows, int stride, double[] numbers, int[][] ones) {
  /** The number of numeric inputs. */
  public int numericWidth() {
    return numbers.length / stride;
  }

  /** Adds the weights of each row's categories to its score. */
  void addCategories(double[] weights, double[] scores) {
    for (int[] text : ones) {
      for (int row = 0; row < rows; row++) {
        if (text[row] >= 0) {
          scores[row] += weights[text[row]];
        }
      }
    }
  }

  /** Adds Σ factor × input, over the rows, to each input's sum. The sums begin at the offset. */
  public void addRows(double[] factors, double[] sums, int offset) {
    for (int input = 0; input < numericWidth(); input++) {
      sums[offset + input] += Kernels.dot(numbers, input * stride, factors, stride);
    }
    addOnes(factors, sums, offset);
  }

  /** The same for the inputs of the texts alone. */
  public void addOnes(double[] factors, double[] sums, int offset) {
    for (int[] text : ones) {
      for (int row = 0; row < rows; row++) {
        if (text[row] >= 0) {
          sums[offset + text[row]] += factors[row];
        }
      }
    }
  }

  /** Adds factor × input of one row to each input's sum. The sums begin at the offset. */
  public void addRow(int row, double factor, double[] sums, int offset) {
    for (int input = 0, cell = row; cell < numbers.length; input++, cell += stride) {
      sums[offset + input] += factor * numbers[cell];
    }
    for (int[] text : ones) {
      if (text[row] >= 0) {
        sums[offset + text[row]] += factor;
      }
    }
  }

  /** This block's share of a number for each of all rows, padded to the stride. */
  public double[] shareOf(double[] ofAllRows) {
    double[] share = new double[stride];
    System.arraycopy(ofAllRows, start, share, 0, rows);
    return share;
  }

  /** Each row's Σ input². */
  public double[] squaredLengths() {
    double[] lengths = new double[rows];
    for (int first = 0; first < numbers.length; first += stride) {
      for (int row = 0; row < rows; row++) {
        lengths[row] += numbers[first + row] * numbers[first + row];
      }
    }
    for (int[] text : ones) {
      for (int row = 0; row < rows; row++) {
        lengths[row] += text[row] >= 0 ? 1 : 0;
      }
    }
    return lengths;
  }
}
