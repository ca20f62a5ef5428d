package dev.opflow.classic.inputs;

import java.util.Arrays;
import jdk.incubator.vector.DoubleVector;
import jdk.incubator.vector.VectorOperators;
import jdk.incubator.vector.VectorSpecies;

/**
 * eˣ for many numbers at once. The Vector API's own rounds differently once it is compiled, which
 * would make a model depend on timing.
 */
final class Exponential {
  private static final VectorSpecies<Double> SPECIES = DoubleVector.SPECIES_PREFERRED;

  /** Beyond this, the result counts as 0 or as infinite. */
  private static final double LIMIT = 700;

  /** Adding this leaves a number's nearest integer, plus the exponent's bias, in the low bits. */
  private static final double ROUNDER = 0x1.8p52 + 1023;

  private static final double LN_2_HIGH = 0x1.62e42fefa39efp-1;
  private static final double LN_2_LOW = 0x1.abc9e3b39803fp-56;
  private static final int FRACTION_BITS = 52;

  /** 1 / n!, as far as it counts for |r| ≤ ln 2 / 2. */
  private static final double[] TAYLOR = taylor(14);

  private Exponential() {}

  static void inPlace(double[] numbers, int start, int end) {
    int whole = start + SPECIES.loopBound(end - start);
    ofWholeVectors(numbers, start, whole);
    if (whole < end) {
      double[] rest = Arrays.copyOf(Arrays.copyOfRange(numbers, whole, end), SPECIES.length());
      ofWholeVectors(rest, 0, rest.length);
      System.arraycopy(rest, 0, numbers, whole, end - whole);
    }
  }

  /** eˣ = 2ᵏ × eʳ, with k the integer nearest to x / ln 2. */
  private static void ofWholeVectors(double[] numbers, int start, int end) {
    for (int at = start; at < end; at += SPECIES.length()) {
      DoubleVector x = DoubleVector.fromArray(SPECIES, numbers, at);
      DoubleVector rounded = x.mul(1 / LN_2_HIGH).add(ROUNDER);
      DoubleVector k = rounded.sub(ROUNDER);
      DoubleVector r = k.fma(all(-LN_2_LOW), k.fma(all(-LN_2_HIGH), x));
      DoubleVector series = all(0);
      for (int term = TAYLOR.length - 1; term >= 0; term--) {
        series = series.fma(r, all(TAYLOR[term]));
      }
      series
          .mul(
              rounded
                  .reinterpretAsLongs()
                  .lanewise(VectorOperators.LSHL, FRACTION_BITS)
                  .reinterpretAsDoubles())
          .blend(all(0), x.lt(all(-LIMIT)))
          .blend(all(Double.POSITIVE_INFINITY), all(LIMIT).lt(x))
          .intoArray(numbers, at);
    }
  }

  private static DoubleVector all(double value) {
    return DoubleVector.broadcast(SPECIES, value);
  }

  private static double[] taylor(int terms) {
    double[] factors = new double[terms];
    Arrays.setAll(factors, term -> term == 0 ? 1 : factors[term - 1] / term);
    return factors;
  }
}
