package dev.opflow.classic.inputs;

import dev.opflow.learning.encoding.Target;
import java.util.Arrays;

/** Turns a model's scores into probabilities, or into numbers in the label's units. */
public final class Answers {
  /** The share of a class that has no weight, since the logarithm of 0 is no start. */
  private static final double LEAST_SHARE = 1e-12;

  private Answers() {}

  /** The answers for scores that are logits or encoded numbers. It overwrites the scores. */
  public static double[][] ofScores(Target target, double[][] scores) {
    if (target instanceof Target.OfNumbers) {
      return ofMeans(target, scores);
    }
    int rows = scores[0].length;
    toProbabilities(scores, 0, rows);
    if (scores.length > 1) {
      return scores;
    }
    double[] others = new double[rows];
    for (int row = 0; row < rows; row++) {
      others[row] = 1 - scores[0][row];
    }
    return new double[][] {others, scores[0]};
  }

  /** The answers for shares of classes, or for encoded numbers, which it overwrites. */
  public static double[][] ofMeans(Target target, double[][] means) {
    if (target instanceof Target.OfNumbers numbers) {
      for (int row = 0; row < means[0].length; row++) {
        means[0][row] = numbers.decode(means[0][row]);
      }
    }
    return means;
  }

  /** Replaces some rows' logits by their softmax. A lone logit is that of the second class. */
  public static void toProbabilities(double[][] logits, int start, int end) {
    if (logits.length == 1) {
      double[] second = logits[0];
      for (int row = start; row < end; row++) {
        second[row] = -second[row];
      }
      Exponential.inPlace(second, start, end);
      for (int row = start; row < end; row++) {
        second[row] = 1 / (1 + second[row]);
      }
      return;
    }
    double[] greatest = Arrays.copyOfRange(logits[0], start, end);
    for (double[] ofClass : logits) {
      for (int row = start; row < end; row++) {
        greatest[row - start] = Math.max(greatest[row - start], ofClass[row]);
      }
    }
    double[] totals = new double[end - start];
    for (double[] ofClass : logits) {
      for (int row = start; row < end; row++) {
        ofClass[row] -= greatest[row - start];
      }
      Exponential.inPlace(ofClass, start, end);
      for (int row = start; row < end; row++) {
        totals[row - start] += ofClass[row];
      }
    }
    for (double[] ofClass : logits) {
      for (int row = start; row < end; row++) {
        ofClass[row] /= totals[row - start];
      }
    }
  }

  /** The logits that give these shares of classes: one for two classes. */
  static double[] logits(double[] shares) {
    double[] logs =
        Arrays.stream(shares).map(share -> Math.log(Math.max(share, LEAST_SHARE))).toArray();
    return logs.length == 2 ? new double[] {logs[1] - logs[0]} : logs;
  }
}
