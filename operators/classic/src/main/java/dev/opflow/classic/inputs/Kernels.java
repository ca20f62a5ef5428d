package dev.opflow.classic.inputs;

import dev.opflow.learning.encoding.Standardised;
import jdk.incubator.vector.DoubleVector;
import jdk.incubator.vector.VectorOperators;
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

  /**
   * For each output, intercept + Σ weight × column. A row's result does not depend on its place.
   */
  static void combine(double[] columns, int stride, LinearMap map, double[][] outputs) {
    int width = columns.length / stride;
    int inFours = outputs.length - outputs.length % 4;
    for (int row = 0; row < stride; row += STEP) {
      for (int output = 0; output < inFours; output += 4) {
        combineFour(columns, stride, width, row, map, output, outputs);
        combineFour(columns, stride, width, row + 2 * LANES, map, output, outputs);
      }
      for (int output = inFours; output < outputs.length; output++) {
        combineStep(
            columns,
            stride,
            width,
            row,
            map.weights()[output],
            map.intercepts()[output],
            outputs[output]);
      }
    }
  }

  /** Two vectors of rows for four outputs, so that each load serves four sums. */
  private static void combineFour(
      double[] columns,
      int stride,
      int width,
      int row,
      LinearMap map,
      int first,
      double[][] outputs) {
    double[] weightsA = map.weights()[first];
    double[] weightsB = map.weights()[first + 1];
    double[] weightsC = map.weights()[first + 2];
    double[] weightsD = map.weights()[first + 3];
    DoubleVector a0 = DoubleVector.broadcast(SPECIES, map.intercepts()[first]);
    DoubleVector b0 = DoubleVector.broadcast(SPECIES, map.intercepts()[first + 1]);
    DoubleVector c0 = DoubleVector.broadcast(SPECIES, map.intercepts()[first + 2]);
    DoubleVector d0 = DoubleVector.broadcast(SPECIES, map.intercepts()[first + 3]);
    DoubleVector a1 = a0;
    DoubleVector b1 = b0;
    DoubleVector c1 = c0;
    DoubleVector d1 = d0;
    for (int column = 0, at = row; column < width; column++, at += stride) {
      DoubleVector rows0 = load(columns, at);
      DoubleVector rows1 = load(columns, at + LANES);
      DoubleVector weight = DoubleVector.broadcast(SPECIES, weightsA[column]);
      a0 = rows0.fma(weight, a0);
      a1 = rows1.fma(weight, a1);
      weight = DoubleVector.broadcast(SPECIES, weightsB[column]);
      b0 = rows0.fma(weight, b0);
      b1 = rows1.fma(weight, b1);
      weight = DoubleVector.broadcast(SPECIES, weightsC[column]);
      c0 = rows0.fma(weight, c0);
      c1 = rows1.fma(weight, c1);
      weight = DoubleVector.broadcast(SPECIES, weightsD[column]);
      d0 = rows0.fma(weight, d0);
      d1 = rows1.fma(weight, d1);
    }
    a0.intoArray(outputs[first], row);
    a1.intoArray(outputs[first], row + LANES);
    b0.intoArray(outputs[first + 1], row);
    b1.intoArray(outputs[first + 1], row + LANES);
    c0.intoArray(outputs[first + 2], row);
    c1.intoArray(outputs[first + 2], row + LANES);
    d0.intoArray(outputs[first + 3], row);
    d1.intoArray(outputs[first + 3], row + LANES);
  }

  private static void combineStep(
      double[] columns,
      int stride,
      int width,
      int row,
      double[] weights,
      double start,
      double[] result) {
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

  /** Scales numbers until one is a gap or passes the limit, and gives how many it has done. */
  static int scaleWithin(
      double limit,
      double[] numbers,
      int start,
      int count,
      Standardised scaling,
      double[] into,
      int offset) {
    int row = 0;
    for (; row <= count - LANES; row += LANES) {
      DoubleVector scaled = load(numbers, start + row).sub(scaling.centre()).mul(scaling.factor());
      if (!scaled.abs().compare(VectorOperators.LE, limit).allTrue()) {
        break;
      }
      scaled.intoArray(into, offset + row);
    }
    return row;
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
