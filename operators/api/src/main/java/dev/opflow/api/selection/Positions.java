package dev.opflow.api.selection;

import dev.opflow.api.ProblemException;
import java.util.NavigableSet;
import java.util.TreeSet;

/** Checks the positions that were picked along a key. */
final class Positions {
  private Positions() {}

  /** The different positions in rising order, of a key that has that many. */
  static NavigableSet<Integer> among(int count, double[] positions) {
    NavigableSet<Integer> picked = new TreeSet<>();
    for (double position : positions) {
      if (position != Math.rint(position) || position < 0 || position >= count) {
        throw absent();
      }
      picked.add((int) position);
    }
    if (picked.isEmpty()) {
      throw absent();
    }
    return picked;
  }

  static ProblemException absent() {
    return new ProblemException("The chart has nothing at that place.");
  }

  static ProblemException emptyAmongOthers(String column) {
    return new ProblemException(
        "The empty cells of \"%s\" cannot be selected along with these values. Select them on their own."
            .formatted(column));
  }
}
