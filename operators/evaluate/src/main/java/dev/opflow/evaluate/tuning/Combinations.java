package dev.opflow.evaluate.tuning;

import dev.opflow.api.Fitting;
import dev.opflow.api.ProblemException;
import dev.opflow.api.Suggestion;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.SplittableRandom;

/** Chooses the combinations that a search tries. */
record Combinations(Tune.Settings settings, Space stated) {
  static final int MAX_TRIALS = 10_000;
  static final int USUAL_TRIALS = 20;

  /** Refuses a grid that is to be tried in full, and is too large for that. */
  void checkSize() {
    boolean triesAll = isGrid() && settings.trials().isEmpty() && settings.seconds().isEmpty();
    if (triesAll && space().size() > MAX_TRIALS) {
      throw new ProblemException(
          "space",
          String.format(
              Locale.ROOT,
              "The grid has %,.0f combinations, and a search tries at most %,d. Try fewer values, or search at random.",
              space().size(),
              MAX_TRIALS),
          new Suggestion("Search at random", Map.of("search", "random")));
    }
  }

  /** How many are tried, unless time runs out. */
  int count() {
    return (int) Math.min(space().size(), limit());
  }

  /** A grid that may not be finished is taken in a random order, so that no setting is left out. */
  List<Map<String, Object>> draw(Fitting fitting) {
    Space space = space();
    if (isGrid() && space.size() > limit()) {
      fitting.notice(
          String.format(
              Locale.ROOT,
              "Of the grid's %,.0f combinations, %,d are drawn at random.",
              space.size(),
              limit()));
    } else if (isGrid() && settings.seconds().isEmpty()) {
      return space.all();
    }
    return space.sample(limit(), new SplittableRandom(fitting.seed()));
  }

  private Space space() {
    return isGrid() ? stated.onGrid() : stated;
  }

  private int limit() {
    boolean endsOtherwise = isGrid() || settings.seconds().isPresent();
    return settings.trials().orElse(endsOtherwise ? MAX_TRIALS : USUAL_TRIALS);
  }

  private boolean isGrid() {
    return settings.search() == Tune.Method.GRID;
  }
}
