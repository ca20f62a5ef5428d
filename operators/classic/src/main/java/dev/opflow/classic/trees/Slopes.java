package dev.opflow.classic.trees;

import dev.opflow.api.Workers;
import dev.opflow.classic.inputs.Sample;

/**
 * The first and second derivative of each row's loss, as whole numbers. Their sums are exact, so
 * they are the same in any order, and a node's sums less one child's are those of the other.
 *
 * <p>A row takes two longs: the slope, and the curvature above a count of 1.
 */
final class Slopes {
  private static final int BLOCK_ROWS = 16_384;

  /** Two longs for each row. */
  final long[] packed;

  private final Sample sample;
  private final int countBits;
  private final double slopeScale;
  private final double curvatureScale;
  private final double slopeUnit;
  private final double curvatureUnit;

  /** The sums of the two longs over some rows. */
  record Total(long first, long second) {
    Total minus(Total part) {
      return new Total(first - part.first, second - part.second);
    }
  }

  Slopes(Sample sample, int[] rows) {
    this.sample = sample;
    int rowCount = sample.examples().fitCount();
    packed = new long[2 * rowCount];
    countBits = Integer.SIZE - Integer.numberOfLeadingZeros(rowCount);
    // The weights add up to the row count, and no step raises the errors' sum of squares.
    slopeScale = Math.scalb(1.0, 60 - countBits - Math.getExponent(greatestError(sample, rows)));
    curvatureScale = Math.scalb(1.0, 62 - 2 * countBits);
    slopeUnit = 1 / slopeScale;
    curvatureUnit = 1 / curvatureScale;
  }

  /** Takes the derivatives in one score, from its probabilities or its numbers. */
  void update(int score, double[] answers, Workers workers) {
    workers.forEach(
        Math.ceilDiv(answers.length, BLOCK_ROWS),
        block -> {
          int start = block * BLOCK_ROWS;
          int end = Math.min(answers.length, start + BLOCK_ROWS);
          if (sample.hasClasses()) {
            ofLogLoss(sample.scoreCount() == 1 ? 1 : score, answers, start, end);
          } else {
            ofSquaredError(answers, start, end);
          }
        });
  }

  double slope(long first) {
    return (double) first * slopeUnit;
  }

  double curvature(long second) {
    return (double) (second >>> countBits) * curvatureUnit;
  }

  int count(long second) {
    return (int) (second & ((1L << countBits) - 1));
  }

  private void ofLogLoss(int ofClass, double[] probabilities, int start, int end) {
    double[] weights = sample.weights();
    double[] classes = sample.targets();
    for (int row = start; row < end; row++) {
      double probability = probabilities[row];
      int isActual = (((int) classes[row] ^ ofClass) - 1) >>> 31;
      set(
          row,
          weights[row] * (probability - isActual),
          weights[row] * probability * (1 - probability));
    }
  }

  private void ofSquaredError(double[] predictions, int start, int end) {
    double[] weights = sample.weights();
    double[] targets = sample.targets();
    for (int row = start; row < end; row++) {
      set(row, weights[row] * (predictions[row] - targets[row]), weights[row]);
    }
  }

  private void set(int row, double slope, double curvature) {
    packed[2 * row] = (long) (slope * slopeScale);
    packed[2 * row + 1] = (long) (curvature * curvatureScale + 0.5) << countBits | 1;
  }

  private static double greatestError(Sample sample, int[] rows) {
    double greatest = 1;
    if (!sample.hasClasses()) {
      double mean = sample.means(rows)[0];
      for (int row : rows) {
        greatest = Math.max(greatest, Math.abs(sample.targets()[row] - mean));
      }
    }
    return greatest;
  }
}
