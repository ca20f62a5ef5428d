package dev.opflow.engine.flow;

import static java.util.stream.Collectors.joining;

import java.util.Collection;
import java.util.Comparator;
import java.util.Locale;
import java.util.Optional;
import java.util.function.ToIntFunction;
import org.apache.commons.text.similarity.LevenshteinDistance;

/** Finds the name that a misspelt one was meant to be. */
public final class Nearest {
  private static final int MAX_LISTED = 12;
  private static final int MAX_EDITS = 6;

  private Nearest() {}

  /** The candidate that takes the fewest edits to reach, if one is near enough to be a slip. */
  public static Optional<String> to(String name, Collection<String> candidates) {
    int allowed = Math.clamp(name.length() / 2, 1, MAX_EDITS);
    LevenshteinDistance edits = new LevenshteinDistance(allowed);
    String lowered = name.toLowerCase(Locale.ROOT);
    ToIntFunction<String> distance =
        candidate -> edits.apply(lowered, candidate.toLowerCase(Locale.ROOT));
    return candidates.stream()
        .filter(candidate -> distance.applyAsInt(candidate) >= 0)
        .min(Comparator.comparingInt(distance));
  }

  /** A sentence to append to a message: the nearest name, or else the first few choices. */
  public static String hint(String name, Collection<String> candidates) {
    return to(name, candidates)
        .map(" Did you mean \"%s\"?"::formatted)
        .orElseGet(() -> choices(candidates));
  }

  private static String choices(Collection<String> candidates) {
    if (candidates.isEmpty()) {
      return "";
    }
    String first = candidates.stream().limit(MAX_LISTED).collect(joining(", "));
    int more = candidates.size() - MAX_LISTED;
    return " Choose from: %s%s.".formatted(first, more > 0 ? " and " + more + " more" : "");
  }
}
