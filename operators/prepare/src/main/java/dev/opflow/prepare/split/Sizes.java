package dev.opflow.prepare.split;

import dev.opflow.api.Feedback;
import dev.opflow.api.ProblemException;

/** How many rows each part should get. */
record Sizes(int train, int validation, int test) {
  /** Rounds each share to the nearest row, but gives at least one to each part that is wanted. */
  static Sizes of(int rowCount, double validationShare, double testShare) {
    if (rowCount == 0) {
      return new Sizes(0, 0, 0);
    }
    int validation = rowsFor(validationShare, rowCount);
    int test = rowsFor(testShare, rowCount);
    if (validation + test >= rowCount) {
      throw new ProblemException(
          "test",
          "Setting %d of %d rows aside leaves none to train on. Use more rows, or smaller shares."
              .formatted(validation + test, rowCount));
    }
    return new Sizes(rowCount - validation - test, validation, test);
  }

  private static int rowsFor(double share, int rowCount) {
    return share == 0 ? 0 : (int) Math.max(1, Math.round(share * rowCount));
  }

  /** The sizes by the codes of {@link Parts}. */
  int[] byCode() {
    return new int[] {train, validation, test};
  }

  /** Tells the user where rows that must stay together have moved a part far from its size. */
  void explainMisses(Parts parts, String reason, Feedback feedback) {
    int[] wanted = byCode();
    int[] actual = parts.sizes();
    for (int code : new int[] {Parts.VALIDATION, Parts.TEST}) {
      if (Math.abs(actual[code] - wanted[code]) > wanted[code] / 10.0) {
        feedback.notice(
            "The %s part has %d rows instead of %d, because %s."
                .formatted(Parts.NAMES.get(code), actual[code], wanted[code], reason));
      }
    }
  }
}
