package dev.opflow.neural.kernel;

import static dev.opflow.neural.kernel.Lanes.FLOATS;
import static dev.opflow.neural.kernel.Lanes.LANES;
import static jdk.incubator.vector.FloatVector.broadcast;
import static jdk.incubator.vector.FloatVector.fromArray;

import jdk.incubator.vector.FloatVector;

/**
 * One tile of C = start + A·B, held in registers. The tiles are written out, because the compiler
 * keeps a vector in a register only while it is a local variable.
 */
final class Tiles {
  private Tiles() {}

  /** Four rows of four vectors, for processors with 32 vector registers. */
  static void fourByFour(
      FloatMatrix a,
      int aAt,
      FloatMatrix b,
      int bAt,
      int depth,
      FloatMatrix start,
      int startAt,
      FloatMatrix c,
      int cAt) {
    float[] from = start.cells();
    int fromStep = start.rowStep();
    FloatVector c00 = fromArray(FLOATS, from, startAt);
    FloatVector c01 = fromArray(FLOATS, from, startAt + LANES);
    FloatVector c02 = fromArray(FLOATS, from, startAt + 2 * LANES);
    FloatVector c03 = fromArray(FLOATS, from, startAt + 3 * LANES);
    FloatVector c10 = fromArray(FLOATS, from, startAt + fromStep);
    FloatVector c11 = fromArray(FLOATS, from, startAt + fromStep + LANES);
    FloatVector c12 = fromArray(FLOATS, from, startAt + fromStep + 2 * LANES);
    FloatVector c13 = fromArray(FLOATS, from, startAt + fromStep + 3 * LANES);
    FloatVector c20 = fromArray(FLOATS, from, startAt + 2 * fromStep);
    FloatVector c21 = fromArray(FLOATS, from, startAt + 2 * fromStep + LANES);
    FloatVector c22 = fromArray(FLOATS, from, startAt + 2 * fromStep + 2 * LANES);
    FloatVector c23 = fromArray(FLOATS, from, startAt + 2 * fromStep + 3 * LANES);
    FloatVector c30 = fromArray(FLOATS, from, startAt + 3 * fromStep);
    FloatVector c31 = fromArray(FLOATS, from, startAt + 3 * fromStep + LANES);
    FloatVector c32 = fromArray(FLOATS, from, startAt + 3 * fromStep + 2 * LANES);
    FloatVector c33 = fromArray(FLOATS, from, startAt + 3 * fromStep + 3 * LANES);
    float[] left = a.cells();
    float[] right = b.cells();
    int down = a.rowStep();
    int aStep = a.columnStep();
    int bStep = b.rowStep();
    for (int k = 0; k < depth; k++, aAt += aStep, bAt += bStep) {
      FloatVector b0 = fromArray(FLOATS, right, bAt);
      FloatVector b1 = fromArray(FLOATS, right, bAt + LANES);
      FloatVector b2 = fromArray(FLOATS, right, bAt + 2 * LANES);
      FloatVector b3 = fromArray(FLOATS, right, bAt + 3 * LANES);
      FloatVector a0 = broadcast(FLOATS, left[aAt]);
      c00 = a0.fma(b0, c00);
      c01 = a0.fma(b1, c01);
      c02 = a0.fma(b2, c02);
      c03 = a0.fma(b3, c03);
      FloatVector a1 = broadcast(FLOATS, left[aAt + down]);
      c10 = a1.fma(b0, c10);
      c11 = a1.fma(b1, c11);
      c12 = a1.fma(b2, c12);
      c13 = a1.fma(b3, c13);
      FloatVector a2 = broadcast(FLOATS, left[aAt + 2 * down]);
      c20 = a2.fma(b0, c20);
      c21 = a2.fma(b1, c21);
      c22 = a2.fma(b2, c22);
      c23 = a2.fma(b3, c23);
      FloatVector a3 = broadcast(FLOATS, left[aAt + 3 * down]);
      c30 = a3.fma(b0, c30);
      c31 = a3.fma(b1, c31);
      c32 = a3.fma(b2, c32);
      c33 = a3.fma(b3, c33);
    }
    float[] to = c.cells();
    int toStep = c.rowStep();
    c00.intoArray(to, cAt);
    c01.intoArray(to, cAt + LANES);
    c02.intoArray(to, cAt + 2 * LANES);
    c03.intoArray(to, cAt + 3 * LANES);
    c10.intoArray(to, cAt + toStep);
    c11.intoArray(to, cAt + toStep + LANES);
    c12.intoArray(to, cAt + toStep + 2 * LANES);
    c13.intoArray(to, cAt + toStep + 3 * LANES);
    c20.intoArray(to, cAt + 2 * toStep);
    c21.intoArray(to, cAt + 2 * toStep + LANES);
    c22.intoArray(to, cAt + 2 * toStep + 2 * LANES);
    c23.intoArray(to, cAt + 2 * toStep + 3 * LANES);
    c30.intoArray(to, cAt + 3 * toStep);
    c31.intoArray(to, cAt + 3 * toStep + LANES);
    c32.intoArray(to, cAt + 3 * toStep + 2 * LANES);
    c33.intoArray(to, cAt + 3 * toStep + 3 * LANES);
  }

  /** Four rows of two vectors. */
  static void fourByTwo(
      FloatMatrix a,
      int aAt,
      FloatMatrix b,
      int bAt,
      int depth,
      FloatMatrix start,
      int startAt,
      FloatMatrix c,
      int cAt) {
    float[] from = start.cells();
    int fromStep = start.rowStep();
    FloatVector c00 = fromArray(FLOATS, from, startAt);
    FloatVector c01 = fromArray(FLOATS, from, startAt + LANES);
    FloatVector c10 = fromArray(FLOATS, from, startAt + fromStep);
    FloatVector c11 = fromArray(FLOATS, from, startAt + fromStep + LANES);
    FloatVector c20 = fromArray(FLOATS, from, startAt + 2 * fromStep);
    FloatVector c21 = fromArray(FLOATS, from, startAt + 2 * fromStep + LANES);
    FloatVector c30 = fromArray(FLOATS, from, startAt + 3 * fromStep);
    FloatVector c31 = fromArray(FLOATS, from, startAt + 3 * fromStep + LANES);
    float[] left = a.cells();
    float[] right = b.cells();
    int down = a.rowStep();
    int aStep = a.columnStep();
    int bStep = b.rowStep();
    for (int k = 0; k < depth; k++, aAt += aStep, bAt += bStep) {
      FloatVector b0 = fromArray(FLOATS, right, bAt);
      FloatVector b1 = fromArray(FLOATS, right, bAt + LANES);
      FloatVector a0 = broadcast(FLOATS, left[aAt]);
      c00 = a0.fma(b0, c00);
      c01 = a0.fma(b1, c01);
      FloatVector a1 = broadcast(FLOATS, left[aAt + down]);
      c10 = a1.fma(b0, c10);
      c11 = a1.fma(b1, c11);
      FloatVector a2 = broadcast(FLOATS, left[aAt + 2 * down]);
      c20 = a2.fma(b0, c20);
      c21 = a2.fma(b1, c21);
      FloatVector a3 = broadcast(FLOATS, left[aAt + 3 * down]);
      c30 = a3.fma(b0, c30);
      c31 = a3.fma(b1, c31);
    }
    float[] to = c.cells();
    int toStep = c.rowStep();
    c00.intoArray(to, cAt);
    c01.intoArray(to, cAt + LANES);
    c10.intoArray(to, cAt + toStep);
    c11.intoArray(to, cAt + toStep + LANES);
    c20.intoArray(to, cAt + 2 * toStep);
    c21.intoArray(to, cAt + 2 * toStep + LANES);
    c30.intoArray(to, cAt + 3 * toStep);
    c31.intoArray(to, cAt + 3 * toStep + LANES);
  }

  /** Eight rows of one vector. */
  static void eightByOne(
      FloatMatrix a,
      int aAt,
      FloatMatrix b,
      int bAt,
      int depth,
      FloatMatrix start,
      int startAt,
      FloatMatrix c,
      int cAt) {
    float[] from = start.cells();
    int fromStep = start.rowStep();
    FloatVector c00 = fromArray(FLOATS, from, startAt);
    FloatVector c10 = fromArray(FLOATS, from, startAt + fromStep);
    FloatVector c20 = fromArray(FLOATS, from, startAt + 2 * fromStep);
    FloatVector c30 = fromArray(FLOATS, from, startAt + 3 * fromStep);
    FloatVector c40 = fromArray(FLOATS, from, startAt + 4 * fromStep);
    FloatVector c50 = fromArray(FLOATS, from, startAt + 5 * fromStep);
    FloatVector c60 = fromArray(FLOATS, from, startAt + 6 * fromStep);
    FloatVector c70 = fromArray(FLOATS, from, startAt + 7 * fromStep);
    float[] left = a.cells();
    float[] right = b.cells();
    int down = a.rowStep();
    int aStep = a.columnStep();
    int bStep = b.rowStep();
    for (int k = 0; k < depth; k++, aAt += aStep, bAt += bStep) {
      FloatVector b0 = fromArray(FLOATS, right, bAt);
      c00 = broadcast(FLOATS, left[aAt]).fma(b0, c00);
      c10 = broadcast(FLOATS, left[aAt + down]).fma(b0, c10);
      c20 = broadcast(FLOATS, left[aAt + 2 * down]).fma(b0, c20);
      c30 = broadcast(FLOATS, left[aAt + 3 * down]).fma(b0, c30);
      c40 = broadcast(FLOATS, left[aAt + 4 * down]).fma(b0, c40);
      c50 = broadcast(FLOATS, left[aAt + 5 * down]).fma(b0, c50);
      c60 = broadcast(FLOATS, left[aAt + 6 * down]).fma(b0, c60);
      c70 = broadcast(FLOATS, left[aAt + 7 * down]).fma(b0, c70);
    }
    float[] to = c.cells();
    int toStep = c.rowStep();
    c00.intoArray(to, cAt);
    c10.intoArray(to, cAt + toStep);
    c20.intoArray(to, cAt + 2 * toStep);
    c30.intoArray(to, cAt + 3 * toStep);
    c40.intoArray(to, cAt + 4 * toStep);
    c50.intoArray(to, cAt + 5 * toStep);
    c60.intoArray(to, cAt + 6 * toStep);
    c70.intoArray(to, cAt + 7 * toStep);
  }
}
