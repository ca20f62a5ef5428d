package dev.opflow.prepare.numbers;

import dev.opflow.api.onnx.Tensor;
import dev.opflow.prepare.fitting.Ladder;
import dev.opflow.prepare.fitting.OnnxLadder;
import java.util.function.Function;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;

/** The quantile transform in ONNX operators. */
final class OnnxRank {
  // ONNX has no inverse of the normal distribution. These are the coefficients, from the highest
  // power down, of Wichura's algorithm AS 241 (1988), which is exact to 16 digits.
  private static final double[] CENTRE_NUMERATOR = {
    2509.0809287301227,
    33430.57558358813,
    67265.7709270087,
    45921.95393154987,
    13731.69376550946,
    1971.5909503065513,
    133.14166789178438,
    3.3871328727963665
  };
  private static final double[] CENTRE_DENOMINATOR = {
    5226.495278852854,
    28729.085735721943,
    39307.89580009271,
    21213.794301586597,
    5394.196021424751,
    687.1870074920579,
    42.31333070160091,
    1
  };
  private static final double[] TAIL_NUMERATOR = {
    0.0007745450142783414,
    0.022723844989269184,
    0.2417807251774506,
    1.2704582524523684,
    3.6478483247632045,
    5.769497221460691,
    4.630337846156546,
    1.4234371107496835
  };
  private static final double[] TAIL_DENOMINATOR = {
    1.0507500716444169e-09,
    0.0005475938084995345,
    0.015198666563616457,
    0.14810397642748008,
    0.6897673349851,
    1.6763848301838038,
    2.053191626637759,
    1
  };
  private static final double CENTRE_REACH = 0.425;
  private static final double TAIL_START = 1.6;

  private OnnxRank() {}

  static Tensor of(QuantileTransform.Rank step, Tensor numbers) {
    if (step.knots().length == 0) {
      return numbers;
    }
    Tensor shares = shares(step.knots(), step.firstRanks(), numbers);
    Tensor ranked =
        step.distribution() == QuantileTransform.Distribution.NORMAL ? normal(shares) : shares;
    return ranked.replace(numbers.test("IsNaN"), Double.NaN);
  }

  private static Tensor shares(double[] knots, int[] firstRanks, Tensor unplaced) {
    OnnxLadder found = OnnxLadder.climb(new Ladder(knots), unplaced);
    Tensor numbers = found.numbers();
    int last = knots.length - 1;
    Function<IntToDoubleFunction, Tensor> ofKnot =
        value ->
            Tensor.of(
                    IntStream.rangeClosed(0, knots.length)
                        .mapToDouble(place -> value.applyAsDouble(Math.max(0, place - 1)))
                        .toArray())
                .at(found.places());
    Tensor start = ofKnot.apply(knot -> knots[knot]);
    Tensor width = ofKnot.apply(knot -> knot == last ? 1 : knots[knot + 1] - knots[knot]);
    Tensor lastRank = ofKnot.apply(knot -> firstRanks[knot + 1] - 1);
    Tensor middleRank = ofKnot.apply(knot -> (firstRanks[knot] + firstRanks[knot + 1] - 1) / 2.0);
    return lastRank
        .plus(numbers.minus(start).over(width))
        .replace(numbers.test("Equal", start), middleRank)
        .over(firstRanks[knots.length] - 1)
        .replace(numbers.test("GreaterOrEqual", knots[last]), 1)
        .replace(numbers.test("LessOrEqual", knots[0]), 0);
  }

  private static Tensor normal(Tensor unbounded) {
    Tensor shares =
        unbounded.clamp(QuantileTransform.LEAST_SHARE, 1 - QuantileTransform.LEAST_SHARE);
    Tensor offset = shares.minus(0.5);
    Tensor square = offset.scalar(CENTRE_REACH * CENTRE_REACH).minus(offset.times(offset));
    Tensor centre =
        offset
            .times(polynomial(CENTRE_NUMERATOR, square))
            .over(polynomial(CENTRE_DENOMINATOR, square));
    Tensor outside = shares.apply("Min", shares.scalar(1).minus(shares));
    Tensor root = outside.apply("Log").apply("Neg").apply("Sqrt").minus(TAIL_START);
    Tensor tail = polynomial(TAIL_NUMERATOR, root).over(polynomial(TAIL_DENOMINATOR, root));
    return centre.replace(
        offset.apply("Abs").test("Greater", CENTRE_REACH), tail.times(offset.apply("Sign")));
  }

  private static Tensor polynomial(double[] coefficients, Tensor x) {
    Tensor sum = x.scalar(coefficients[0]);
    for (int index = 1; index < coefficients.length; index++) {
      sum = sum.times(x).plus(coefficients[index]);
    }
    return sum;
  }
}
