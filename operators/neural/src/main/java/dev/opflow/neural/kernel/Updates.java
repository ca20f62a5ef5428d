package dev.opflow.neural.kernel;

import static dev.opflow.neural.kernel.Lanes.FLOATS;
import static dev.opflow.neural.kernel.Lanes.LANES;
import static jdk.incubator.vector.FloatVector.broadcast;
import static jdk.incubator.vector.FloatVector.fromArray;

import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.VectorOperators;

/** The solvers' steps, on a span of the weights. */
public final class Updates {
  /**
   * Adding this and taking it off again rounds anything below 1e-19 to 0. A dead unit's moments
   * would otherwise decay into denormal numbers, on which many processors crawl.
   */
  private static final float FLUSH = 1e-12f;

  private static final float LEAST_SQUARE = 1e-32f;

  private Updates() {}

  /** The factors of Adam that stay the same throughout. */
  public record Decays(float beta1, float beta2, float epsilon) {}

  /** m = β₁m + (1 − β₁)g, v = β₂v + (1 − β₂)g², and w = keep·w − rate·m / (√v + ε). */
  public static void adam(
      float[] weights,
      float[] gradient,
      float[] means,
      float[] squares,
      int from,
      int to,
      Decays decays,
      float rate,
      float keep) {
    FloatVector beta1 = broadcast(FLOATS, decays.beta1());
    FloatVector rest1 = broadcast(FLOATS, 1 - decays.beta1());
    FloatVector beta2 = broadcast(FLOATS, decays.beta2());
    FloatVector rest2 = broadcast(FLOATS, 1 - decays.beta2());
    FloatVector epsilon = broadcast(FLOATS, decays.epsilon());
    FloatVector flush = broadcast(FLOATS, FLUSH);
    FloatVector least = broadcast(FLOATS, LEAST_SQUARE);
    FloatVector step = broadcast(FLOATS, -rate);
    FloatVector kept = broadcast(FLOATS, keep);
    for (int at = from; at < to; at += LANES) {
      FloatVector g = fromArray(FLOATS, gradient, at);
      FloatVector w = fromArray(FLOATS, weights, at);
      FloatVector m = g.fma(rest1, fromArray(FLOATS, means, at).fma(beta1, flush)).sub(flush);
      FloatVector v = g.mul(rest2).fma(g, fromArray(FLOATS, squares, at).fma(beta2, least));
      m.intoArray(means, at);
      v.intoArray(squares, at);
      m.div(v.sqrt().add(epsilon)).fma(step, w.mul(kept)).intoArray(weights, at);
    }
  }

  /** v = momentum·v + g, and w = w − rate·v. */
  public static void momentum(
      float[] weights,
      float[] gradient,
      float[] velocities,
      int from,
      int to,
      float momentum,
      float rate) {
    FloatVector kept = broadcast(FLOATS, momentum);
    FloatVector flush = broadcast(FLOATS, FLUSH);
    FloatVector step = broadcast(FLOATS, -rate);
    for (int at = from; at < to; at += LANES) {
      FloatVector v =
          fromArray(FLOATS, velocities, at)
              .fma(kept, flush)
              .sub(flush)
              .add(fromArray(FLOATS, gradient, at));
      v.intoArray(velocities, at);
      v.fma(step, fromArray(FLOATS, weights, at)).intoArray(weights, at);
    }
  }

  /** g = g + factor·sign(w). */
  public static void addSigns(float[] gradient, float[] weights, int from, int to, float factor) {
    FloatVector zero = FloatVector.zero(FLOATS);
    for (int at = from; at < to; at += LANES) {
      FloatVector w = fromArray(FLOATS, weights, at);
      zero.blend(factor, w.compare(VectorOperators.GT, zero))
          .blend(-factor, w.compare(VectorOperators.LT, zero))
          .add(fromArray(FLOATS, gradient, at))
          .intoArray(gradient, at);
    }
  }
}
