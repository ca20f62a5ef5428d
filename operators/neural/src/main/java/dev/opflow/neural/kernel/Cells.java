package dev.opflow.neural.kernel;

import static dev.opflow.neural.kernel.Lanes.FLOATS;
import static dev.opflow.neural.kernel.Lanes.LANES;
import static jdk.incubator.vector.FloatVector.fromArray;

import jdk.incubator.vector.FloatVector;

/** Cell-by-cell products of matrices. */
public final class Cells {
  private Cells() {}

  /** Sets each cell in some rows of the result to a·b + c. */
  public static void multiplyAdd(
      FloatMatrix a,
      FloatMatrix b,
      FloatMatrix c,
      FloatMatrix result,
      int from,
      int to,
      int columns) {
    for (int column = 0; column < columns; column += LANES) {
      multiplyAddStrip(a, b, c, result, from, to, column);
    }
  }

  /** Sets the one row of sums to that of the start, plus the sum of a·b down each column. */
  public static void sumProducts(
      FloatMatrix a, FloatMatrix b, FloatMatrix start, FloatMatrix sums, int rows, int columns) {
    for (int column = 0; column < columns; column += LANES) {
      sumStrip(a, b, start, sums, rows, column);
    }
  }

  private static void multiplyAddStrip(
      FloatMatrix a,
      FloatMatrix b,
      FloatMatrix c,
      FloatMatrix result,
      int from,
      int to,
      int column) {
    for (int row = from; row < to; row++) {
      fromArray(FLOATS, a.cells(), a.at(row, column))
          .fma(
              fromArray(FLOATS, b.cells(), b.at(row, column)),
              fromArray(FLOATS, c.cells(), c.at(row, column)))
          .intoArray(result.cells(), result.at(row, column));
    }
  }

  /** Two sums take turns, so that one need not wait for the other. */
  private static void sumStrip(
      FloatMatrix a, FloatMatrix b, FloatMatrix start, FloatMatrix sums, int rows, int column) {
    FloatVector next = fromArray(FLOATS, start.cells(), start.at(0, column));
    FloatVector other = FloatVector.zero(FLOATS);
    int aAt = a.at(0, column);
    int bAt = b.at(0, column);
    for (int row = 0; row < rows; row++, aAt += a.rowStep(), bAt += b.rowStep()) {
      FloatVector sum =
          fromArray(FLOATS, a.cells(), aAt).fma(fromArray(FLOATS, b.cells(), bAt), next);
      next = other;
      other = sum;
    }
    next.add(other).intoArray(sums.cells(), sums.at(0, column));
  }
}
