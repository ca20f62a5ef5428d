package dev.opflow.evaluate;

import static java.util.function.Predicate.not;

import dev.opflow.api.Feedback;
import dev.opflow.api.ProblemException;
import dev.opflow.api.table.Column;
import dev.opflow.api.table.ColumnType;
import dev.opflow.api.view.Wording;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import org.apache.commons.text.similarity.LevenshteinDistance;

/** Names the actual classes that the predictions cannot match, with their nearest spellings. */
final class UnseenLabels {
  private static final int MAX_HINTS = 5;
  private static final int MAX_EDITS = 6;

  private UnseenLabels() {}

  /**
   * Tells of the labels of some rows that training never saw.
   *
   * @throws ProblemException if it saw none of them
   */
  static void check(
      Scope scope, Column label, List<String> found, List<String> known, Feedback feedback) {
    List<String> unseen = found.stream().filter(not(Set.copyOf(known)::contains)).toList();
    if (unseen.size() == found.size()) {
      throw new ProblemException(
          "None of the %s has a class that the model knows: \"%s\" holds %s, and the model knows %s.%s Spell the classes alike before they get here."
              .formatted(
                  scope.rows(),
                  label.name(),
                  Wording.some(found),
                  Wording.some(known),
                  hints(label, unseen, known)));
    }
    if (!unseen.isEmpty()) {
      feedback.notice(
          "The model never saw %s in training, so it gets all such %s wrong.%s"
              .formatted(Wording.some(unseen), scope.rows(), hints(label, unseen, known)));
    }
  }

  private static String hints(Column label, List<String> unseen, List<String> known) {
    if (label.type() != ColumnType.TEXT) {
      return "";
    }
    StringBuilder hints = new StringBuilder();
    for (String name : unseen.subList(0, Math.min(MAX_HINTS, unseen.size()))) {
      nearest(name, known)
          .ifPresent(near -> hints.append(" Is \"%s\" meant to be \"%s\"?".formatted(name, near)));
    }
    return hints.toString();
  }

  /** Case and outer spaces cost nothing, and at most half of the letters may differ. */
  private static Optional<String> nearest(String name, List<String> known) {
    String plain = plain(name);
    LevenshteinDistance edits = new LevenshteinDistance(Math.min(MAX_EDITS, plain.length() / 2));
    return known.stream()
        .filter(candidate -> edits.apply(plain, plain(candidate)) >= 0)
        .min(Comparator.comparing(candidate -> edits.apply(plain, plain(candidate))));
  }

  private static String plain(String name) {
    return name.strip().toLowerCase(Locale.ROOT);
  }
}
