package dev.opflow.evaluate;

import dev.opflow.api.Feedback;
import dev.opflow.api.view.Wording;

/** Tells when scores on held-out rows are less than they seem. */
final class Caveats {
  /** Fewer held-out rows than this are too few. */
  static final int FEW_ROWS = 30;

  private static final double LARGE_GAP_IN_ACCURACY = 0.1;
  private static final double LARGE_GAP_IN_R2 = 0.2;

  private Caveats() {}

  static void checkSize(Scope scope, int rowCount, Feedback feedback) {
    if (scope.isHeldOut() && rowCount < FEW_ROWS) {
      feedback.notice(
          "With only %s, the scores are largely luck. Hold out more rows, or use Cross-validate."
              .formatted(Wording.count(rowCount, scope.key() + " row")));
    }
  }

  /** A gap counts if it is large, and more than the choice of held-out rows explains. */
  static void checkGap(
      Scope scope,
      Measure measure,
      double training,
      double heldOut,
      Bootstrap.Interval interval,
      Feedback feedback) {
    double large = measure == Measure.R2 ? LARGE_GAP_IN_R2 : LARGE_GAP_IN_ACCURACY;
    if (training - heldOut > large && training > interval.high()) {
      feedback.notice(
          "%s is %s on the training rows, but only %s on the %s. The model has learned its rows by heart, or the parts differ. Expect the lower figure; a simpler model or more rows may raise it."
              .formatted(
                  measure.title(), Figures.shown(training), Figures.shown(heldOut), scope.rows()));
    }
  }
}
