package dev.opflow.neural.solver;

import dev.opflow.neural.kernel.FloatMatrix;
import dev.opflow.neural.kernel.Spans;

/** The latest steps of L-BFGS with their changes of gradient, which stand in for the Hessian. */
final class Curvature {
  private static final int MEMORY = 10;

  private final int length;

  /** Rings, with one place to spare for a pair that may turn out useless. */
  private final float[][] steps;

  private final float[][] changes;
  private final double[] products = new double[MEMORY + 1];
  private final double[] shares = new double[MEMORY + 1];
  private final float[] scratch = new float[FloatMatrix.COLUMN_UNIT];
  private int next;
  private int count;
  private double scale = 1;

  Curvature(int length) {
    this.length = length;
    steps = new float[MEMORY + 1][length];
    changes = new float[MEMORY + 1][length];
  }

  boolean isEmpty() {
    return count == 0;
  }

  void forget() {
    count = 0;
    scale = 1;
  }

  /** Remembers a step, unless the function did not curve upwards along it. */
  void add(float[] from, float[] to, float[] gradientBefore, float[] gradientAfter) {
    Spans.combine(steps[next], -1, from, 1, to, 0, length);
    Spans.combine(changes[next], -1, gradientBefore, 1, gradientAfter, 0, length);
    double product = dot(steps[next], changes[next]);
    double squares = dot(changes[next], changes[next]);
    if (squares > 0 && product > 1e-10 * squares) {
      products[next] = product;
      scale = product / squares;
      next = (next + 1) % steps.length;
      count = Math.min(MEMORY, count + 1);
    }
  }

  /** Writes −H⁻¹·gradient, by the two-loop recursion. */
  void direct(float[] gradient, float[] direction) {
    Spans.combine(direction, -1, gradient, 0, gradient, 0, length);
    for (int age = 1; age <= count; age++) {
      int pair = Math.floorMod(next - age, steps.length);
      shares[pair] = dot(steps[pair], direction) / products[pair];
      Spans.combine(direction, (float) -shares[pair], changes[pair], 1, direction, 0, length);
    }
    Spans.combine(direction, (float) scale, direction, 0, direction, 0, length);
    for (int age = count; age >= 1; age--) {
      int pair = Math.floorMod(next - age, steps.length);
      double share = shares[pair] - dot(changes[pair], direction) / products[pair];
      Spans.combine(direction, (float) share, steps[pair], 1, direction, 0, length);
    }
  }

  double dot(float[] x, float[] y) {
    return Spans.dot(x, y, 0, length, scratch);
  }
}
