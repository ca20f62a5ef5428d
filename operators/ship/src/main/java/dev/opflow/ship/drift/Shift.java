package dev.opflow.ship.drift;

import dev.opflow.api.model.Distribution;
import java.util.List;
import org.apache.commons.math3.special.Gamma;

/**
 * How far one column's values have moved.
 *
 * @param psi the population stability index, Σ (q − p) ln(q / p) over the shares of the bins
 * @param pValue how often chance alone would give so large a difference, by the G-test
 */
record Shift(Distribution before, Distribution now, List<Bin> bins, double psi, double pValue) {
  /** An empty bin counts as this share, since the logarithm of 0 is infinite. */
  private static final double LEAST_SHARE = 1e-4;

  /** Compares two distributions with the same bins, each of which has some rows. */
  static Shift of(Distribution before, Distribution now) {
    List<Bin> bins = Bin.of(before, now);
    double psi = 0;
    for (Bin bin : bins) {
      double earlier = Math.max(LEAST_SHARE, (double) bin.before() / before.rows());
      double later = Math.max(LEAST_SHARE, (double) bin.now() / now.rows());
      psi += (later - earlier) * Math.log(later / earlier);
    }
    return new Shift(before, now, bins, psi, gTest(bins, before.rows(), now.rows()));
  }

  String column() {
    return before.column();
  }

  double missingBefore() {
    return (double) before.missing() / before.rows();
  }

  double missingNow() {
    return (double) now.missing() / now.rows();
  }

  /**
   * G = 2 Σ O ln(O / E), which follows the χ² distribution if both samples have one source.
   * Williams's correction keeps that true of small samples.
   */
  private static double gTest(List<Bin> bins, long before, long now) {
    if (bins.size() < 2) {
      return 1;
    }
    double all = (double) (before + now);
    double g = 0;
    double inverseTotals = 0;
    for (Bin bin : bins) {
      double share = (bin.before() + bin.now()) / all;
      g += 2 * (term(bin.before(), share * before) + term(bin.now(), share * now));
      inverseTotals += 1.0 / (bin.before() + bin.now());
    }
    int freedom = bins.size() - 1;
    double williams =
        1 + (all / before + all / now - 1) * (all * inverseTotals - 1) / (6 * all * freedom);
    return g <= 0 ? 1 : Gamma.regularizedGammaQ(freedom / 2.0, g / williams / 2);
  }

  private static double term(long observed, double expected) {
    return observed == 0 ? 0 : observed * Math.log(observed / expected);
  }
}
