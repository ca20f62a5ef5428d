package dev.opflow.classic.inputs;

import jdk.incubator.vector.DoubleVector;
import jdk.incubator.vector.VectorSpecies;

/** Vector loops over columns of {@link #padded} length. Four sums at once hide their latency. */
final class Kernels {
  private static final VectorSpecies<Double> SPECIES = DoubleVector.SPECIES_PREFERRED;
  private static final int LANES = SPECIES.length();
  private static final int STEP = 4 * LANES;

  private Kernels() {}

  static int padded(int rows) {
    return Math.ceilDiv(rows, STEP) * STEP;
  }

  /** result = start + Σ weight × column. A row's result does not depend on its place. */
  static void combine(
      double[] columns, int stride, double[] weights, double start, double[] result) {
    int width = columns.length / stride;
    for (int row = 0; row < stride; row += STEP) {
      DoubleVector a = DoubleVector.broadcast(SPECIES, start);
      DoubleVector b = a;
      DoubleVector c = a;
      DoubleVector d = a;
      for (int column = 0, at = row; column < width; column++, at += stride) {
        DoubleVector weight = DoubleVector.broadcast(SPECIES, weights[column]);
        a = load(columns, at).fma(weight, a);
        b = load(columns, at + LANES).fma(weight, b);
        c = load(columns, at + 2 * LANES).fma(weight, c);
        d = load(columns, at + 3 * LANES).fma(weight, d);
      }
      a.intoArray(result, row);
      b.intoArray(result, row + LANES);
      c.intoArray(result, row + 2 * LANES);
      d.intoArray(result, row + 3 * LANES);
    }
  }

  /** Σ column × factor. */
  static double dot(double[] columns, int offset, double[] factors, int length) {
    DoubleVector a = DoubleVector.zero(SPECIES);
    DoubleVector b = a;
    DoubleVector c = a;
    DoubleVector d = a;
    for (int row = 0; row < length; row += STEP) {
      int at = offset + row;
      a = load(columns, at).fma(load(factors, row), a);
      b = load(columns, at + LANES).fma(load(factors, row + LANES), b);
      c = load(columns, at + 2 * LANES).fma(load(factors, row + 2 * LANES), c);
      d = load(columns, at + 3 * LANES).fma(load(factors, row + 3 * LANES), d);
    }
    // The order of reduceLanes changes once the method is compiled, and so would the result.
    double[] lanes = new double[LANES];
    a.add(b).add(c.add(d)).intoArray(lanes, 0);
    double sum = 0;
    for (double lane : lanes) {
      sum += lane;
    }
    return sum;
  }

  private static DoubleVector load(double[] numbers, int offset) {
    return DoubleVector.fromArray(SPECIES, numbers, offset);
  }
}
