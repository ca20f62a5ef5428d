package dev.opflow.neural.kernel;

import static dev.opflow.neural.kernel.Lanes.FLOATS;
import static dev.opflow.neural.kernel.Lanes.INTS;
import static dev.opflow.neural.kernel.Lanes.LANES;
import static jdk.incubator.vector.FloatVector.broadcast;
import static jdk.incubator.vector.FloatVector.fromArray;
import static jdk.incubator.vector.VectorOperators.GT;
import static jdk.incubator.vector.VectorOperators.LSHL;
import static jdk.incubator.vector.VectorOperators.LSHR;
import static jdk.incubator.vector.VectorOperators.LT;
import static jdk.incubator.vector.VectorOperators.XOR;

import java.util.stream.IntStream;
import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.IntVector;

/** Functions that replace a span of values by their results, and write their slopes beside them. */
public final class Activations {
  /** Beyond this, e^x is as good as infinite or 0, and its products would turn denormal. */
  private static final float MAX_EXPONENT = 30;

  /** Adding 1.5·2²³ rounds a float to a whole number, which then stands in its lowest bits. */
  private static final float ROUNDER = 0x1.8p23f;

  private static final float LOG2_E = (float) (1 / Math.log(2));
  private static final float LN_2 = (float) Math.log(2);
  private static final float GELU_LINEAR = (float) (2 * Math.sqrt(2 / Math.PI));
  private static final float GELU_CUBIC = 0.044715f * GELU_LINEAR;
  private static final float SELU_SCALE = 1.050701f;
  private static final float SELU_DEPTH = 1.6732632f * SELU_SCALE;
  private static final int[] LANE_NUMBERS = IntStream.range(0, LANES).toArray();

  private Activations() {}

  /** x above 0, and leak·x below. */
  public static void rectify(float[] values, float[] slopes, int from, int to, float leak) {
    FloatVector zero = FloatVector.zero(FLOATS);
    FloatVector one = broadcast(FLOATS, 1f);
    FloatVector leaks = broadcast(FLOATS, leak);
    for (int at = from; at < to; at += LANES) {
      FloatVector x = fromArray(FLOATS, values, at);
      FloatVector slope = leaks.blend(one, x.compare(GT, zero));
      slope.intoArray(slopes, at);
      x.mul(slope).intoArray(values, at);
    }
  }

  /** σ(x) = 1 / (1 + e⁻ˣ). */
  public static void sigmoid(float[] values, float[] slopes, int from, int to) {
    exp(values, slopes, from, to, -1, 0);
    squash(values, slopes, from, to, 1, 0);
  }

  /** tanh(x) = 2σ(2x) − 1. */
  public static void tanh(float[] values, float[] slopes, int from, int to) {
    exp(values, slopes, from, to, -2, 0);
    squash(values, slopes, from, to, 2, -1);
  }

  /** GELU in its usual approximation, x·σ(2√(2/π)·(x + 0.044715x³)). */
  public static void gelu(float[] values, float[] slopes, int from, int to) {
    exp(values, slopes, from, to, -GELU_LINEAR, -GELU_CUBIC);
    FloatVector one = broadcast(FLOATS, 1f);
    FloatVector linear = broadcast(FLOATS, GELU_LINEAR);
    FloatVector cubic = broadcast(FLOATS, 3 * GELU_CUBIC);
    for (int at = from; at < to; at += LANES) {
      FloatVector x = fromArray(FLOATS, values, at);
      FloatVector gate = one.div(fromArray(FLOATS, slopes, at).add(one));
      FloatVector y = x.mul(gate);
      y.intoArray(values, at);
      y.mul(one.sub(gate)).fma(x.mul(x).fma(cubic, linear), gate).intoArray(slopes, at);
    }
  }

  /** λx above 0, and λα(eˣ − 1) below. */
  public static void selu(float[] values, float[] slopes, int from, int to) {
    exp(values, slopes, from, to, 1, 0);
    FloatVector zero = FloatVector.zero(FLOATS);
    FloatVector scale = broadcast(FLOATS, SELU_SCALE);
    FloatVector depth = broadcast(FLOATS, SELU_DEPTH);
    for (int at = from; at < to; at += LANES) {
      FloatVector x = fromArray(FLOATS, values, at);
      FloatVector slope = fromArray(FLOATS, slopes, at).mul(depth);
      slope.sub(depth).blend(x.mul(scale), x.compare(GT, zero)).intoArray(values, at);
      slope.blend(scale, x.compare(GT, zero)).intoArray(slopes, at);
    }
  }

  /**
   * Writes e^(linear·x + cubic·x³) for each value x. The JDK's own vector exponential rounds
   * differently once it is compiled, so no result would repeat.
   */
  public static void exp(
      float[] values, float[] powers, int from, int to, float linear, float cubic) {
    FloatVector linears = broadcast(FLOATS, linear);
    FloatVector cubics = broadcast(FLOATS, cubic);
    FloatVector most = broadcast(FLOATS, MAX_EXPONENT);
    FloatVector least = broadcast(FLOATS, -MAX_EXPONENT);
    FloatVector rounder = broadcast(FLOATS, ROUNDER);
    FloatVector one = broadcast(FLOATS, 1f);
    for (int at = from; at < to; at += LANES) {
      FloatVector x = fromArray(FLOATS, values, at);
      x = x.mul(x.mul(cubics).fma(x, linears));
      x = x.blend(most, x.compare(GT, most)).blend(least, x.compare(LT, least));
      // eˣ = 2ⁿ·eʳ with |r| ≤ ln(2) / 2, where seven terms of Taylor's series suffice.
      FloatVector n = x.fma(broadcast(FLOATS, LOG2_E), rounder);
      FloatVector r = n.sub(rounder).fma(broadcast(FLOATS, -LN_2), x);
      r.fma(broadcast(FLOATS, 1f / 720), broadcast(FLOATS, 1f / 120))
          .fma(r, broadcast(FLOATS, 1f / 24))
          .fma(r, broadcast(FLOATS, 1f / 6))
          .fma(r, broadcast(FLOATS, 1f / 2))
          .fma(r, one)
          .fma(r, one)
          .reinterpretAsInts()
          .add(n.reinterpretAsInts().lanewise(LSHL, 23))
          .reinterpretAsFloats()
          .intoArray(powers, at);
    }
  }

  /**
   * Sets that share of the values and their slopes to 0, and raises the others to make up for it. A
   * hash of the seed and the position decides, so it does not matter who works on which span.
   */
  public static void drop(float[] values, float[] slopes, int from, int to, float share, int seed) {
    IntVector lanes = IntVector.fromArray(INTS, LANE_NUMBERS, 0);
    IntVector threshold = IntVector.broadcast(INTS, (int) (Integer.MIN_VALUE + share * 0x1p32));
    FloatVector raised = broadcast(FLOATS, 1 / (1 - share));
    FloatVector zero = FloatVector.zero(FLOATS);
    for (int at = from; at < to; at += LANES) {
      IntVector hash = lanes.add(seed + at).mul(0x9E3779B1);
      hash = hash.lanewise(XOR, hash.lanewise(LSHR, 15)).mul(0x85EBCA6B);
      hash = hash.lanewise(XOR, hash.lanewise(LSHR, 13)).mul(0xC2B2AE35);
      FloatVector factor = raised.blend(zero, hash.compare(LT, threshold).cast(FLOATS));
      fromArray(FLOATS, values, at).mul(factor).intoArray(values, at);
      fromArray(FLOATS, slopes, at).mul(factor).intoArray(slopes, at);
    }
  }

  /** Turns e^(−height·x), which stands in the slopes, into floor + height·σ(height·x). */
  private static void squash(
      float[] values, float[] slopes, int from, int to, float height, float floor) {
    FloatVector one = broadcast(FLOATS, 1f);
    FloatVector heights = broadcast(FLOATS, height);
    FloatVector floors = broadcast(FLOATS, floor);
    for (int at = from; at < to; at += LANES) {
      FloatVector power = fromArray(FLOATS, slopes, at);
      FloatVector raised = heights.div(power.add(one));
      raised.add(floors).intoArray(values, at);
      raised.mul(power).mul(raised).intoArray(slopes, at);
    }
  }
}
