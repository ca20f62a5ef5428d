package dev.opflow.prepare.fitting;

import dev.opflow.api.onnx.Element;
import dev.opflow.api.onnx.Tensor;
import java.util.stream.DoubleStream;

/**
 * What {@link Ladder#atOrBelow} finds, in ONNX operators.
 *
 * @param places how many rungs are at or below each number; 0 for NaN
 * @param numbers the numbers, of which those that only rounding parts from a rung are on it
 */
public record OnnxLadder(Tensor places, Tensor numbers) {
  /** Rungs are often training values, and a runtime's logarithm of one may be a little off ours. */
  private static final double ROUNDING = 1e-13;

  /** The same binary search as the ladder's. */
  public static OnnxLadder climb(Ladder ladder, Tensor numbers) {
    double slack = numbers.isRounded() ? ROUNDING : 0;
    Tensor rungs = shifted(ladder, -slack);
    Tensor places = numbers.test("Less", Double.NEGATIVE_INFINITY).as(Element.INT64);
    for (int length = ladder.rungs().length + 1; length > 1; length -= length / 2) {
      int stride = length / 2;
      Tensor higher = places.plus(stride);
      places = places.replace(rungs.at(higher).test("LessOrEqual", numbers), higher);
    }
    if (!numbers.isRounded()) {
      return new OnnxLadder(places, numbers);
    }
    Tensor isOnRung = numbers.test("LessOrEqual", shifted(ladder, slack).at(places));
    return new OnnxLadder(places, numbers.replace(isOnRung, shifted(ladder, 0).at(places)));
  }

  /** For each place, the rung that leads to it, moved by a share of its size. */
  private static Tensor shifted(Ladder ladder, double share) {
    return Tensor.of(
        DoubleStream.concat(
                DoubleStream.of(Double.NEGATIVE_INFINITY),
                DoubleStream.of(ladder.rungs())
                    .map(rung -> rung + share * Math.max(1, Math.abs(rung))))
            .toArray());
  }
}
