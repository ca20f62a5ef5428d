package dev.opflow.evaluate.tuning;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Gives many trials a short training, and the best third of them one that is three times as long,
 * until some get a full one. Each such bracket starts with fewer trials and more training than the
 * one before, in case short trainings mislead.
 *
 * <p>The method is that of Li, Jamieson, DeSalvo, Rostamizadeh and Talwalkar (2018).
 */
final class Hyperband {
  private static final int FACTOR = 3;
  private static final int MAX_CUTS = 3;
  private static final int MIN_ROWS = 30;

  private final List<Bracket> brackets = new ArrayList<>();
  private final Optional<String> resource;
  private final int fullResource;

  /** Trials that compete, and how often their number is cut. */
  private record Bracket(List<Attempt> attempts, int cuts) {}

  /**
   * Brackets for these trials. A short training has fewer rows or, if one is named, less of a
   * setting.
   */
  Hyperband(
      List<Attempt> attempts, long trainingRows, Optional<String> resource, int fullResource) {
    this.resource = resource;
    this.fullResource = fullResource;
    long room = resource.isPresent() ? fullResource : trainingRows / MIN_ROWS;
    int mostCuts = Math.min(MAX_CUTS, cutsFor(Math.min(room, attempts.size())));
    int start = 0;
    while (start < attempts.size()) {
      int cuts = mostCuts - brackets.size() % (mostCuts + 1);
      int size =
          mostCuts == 0
              ? attempts.size()
              : Math.ceilDiv((mostCuts + 1) * (int) Math.pow(FACTOR, cuts), cuts + 1);
      int end = Math.min(attempts.size(), start + size);
      brackets.add(new Bracket(attempts.subList(start, end), Math.min(cuts, cutsFor(end - start))));
      start = end;
    }
  }

  /** About how many full trials it all costs. */
  double work() {
    return brackets.stream()
        .mapToDouble(
            bracket ->
                bracket.attempts().size() * (bracket.cuts() + 1) / Math.pow(FACTOR, bracket.cuts()))
        .sum();
  }

  void run(Search search) {
    for (Bracket bracket : brackets) {
      List<Attempt> left = bracket.attempts();
      for (int cuts = bracket.cuts(); cuts >= 0 && !left.isEmpty(); cuts--) {
        List<Attempt> ranked = search.run(left, effort(Math.pow(FACTOR, -cuts)));
        left = ranked.stream().limit(Math.max(1, left.size() / FACTOR)).toList();
      }
    }
  }

  private Search.Effort effort(double share) {
    return resource
        .map(
            setting ->
                new Search.Effort(
                    share, 1, Map.of(setting, Math.max(1, Math.round(share * fullResource)))))
        .orElse(new Search.Effort(share, share, Map.of()));
  }

  /** How often a number can be cut to a third, and still be at least one. */
  private static int cutsFor(long number) {
    return number < FACTOR ? 0 : 1 + cutsFor(number / FACTOR);
  }
}
