package dev.opflow.neural.kernel;

import static dev.opflow.neural.kernel.Lanes.FLOATS;
import static dev.opflow.neural.kernel.Lanes.LANES;
import static jdk.incubator.vector.FloatVector.broadcast;
import static jdk.incubator.vector.FloatVector.fromArray;

import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.VectorOperators;

/** Arithmetic on the same span of several arrays. Its ends are multiples of 16. */
public final class Spans {
  private Spans() {}

  /** y = y·x. */
  public static void multiply(float[] y, float[] x, int from, int to) {
    for (int at = from; at < to; at += LANES) {
      fromArray(FLOATS, y, at).mul(fromArray(FLOATS, x, at)).intoArray(y, at);
    }
  }

  /** result = p·x + q·y. The result may be x or y. */
  public static void combine(
      float[] result, float p, float[] x, float q, float[] y, int from, int to) {
    FloatVector ps = broadcast(FLOATS, p);
    FloatVector qs = broadcast(FLOATS, q);
    for (int at = from; at < to; at += LANES) {
      fromArray(FLOATS, x, at).fma(ps, fromArray(FLOATS, y, at).mul(qs)).intoArray(result, at);
    }
  }

  /** y = y + factor·x, for spans that start at different places. */
  public static void addMultiple(float[] y, int yAt, float factor, float[] x, int xAt, int length) {
    FloatVector factors = broadcast(FLOATS, factor);
    for (int at = 0; at < length; at += LANES) {
      fromArray(FLOATS, x, xAt + at)
          .fma(factors, fromArray(FLOATS, y, yAt + at))
          .intoArray(y, yAt + at);
    }
  }

  /** Writes how far from the span's start each number other than 0 is, and gives their count. */
  public static int findNonZeros(float[] x, int from, int to, int[] places) {
    int count = 0;
    for (int at = from; at < to; at += LANES) {
      long lanes = fromArray(FLOATS, x, at).compare(VectorOperators.NE, 0).toLong();
      for (; lanes != 0; lanes &= lanes - 1) {
        places[count++] = at - from + Long.numberOfTrailingZeros(lanes);
      }
    }
    return count;
  }

  /**
   * The sum of x·y.
   *
   * @param scratch room for 16 partial sums
   */
  public static double dot(float[] x, float[] y, int from, int to, float[] scratch) {
    double total = 0;
    for (int lane = 0; lane < FloatMatrix.COLUMN_UNIT; lane += LANES) {
      partialDot(x, y, from + lane, to, scratch);
      for (int index = 0; index < LANES; index++) {
        total += scratch[index];
      }
    }
    return total;
  }

  private static void partialDot(float[] x, float[] y, int from, int to, float[] sums) {
    FloatVector sum = FloatVector.zero(FLOATS);
    for (int at = from; at < to; at += FloatMatrix.COLUMN_UNIT) {
      sum = fromArray(FLOATS, x, at).fma(fromArray(FLOATS, y, at), sum);
    }
    sum.intoArray(sums, 0);
  }
}
