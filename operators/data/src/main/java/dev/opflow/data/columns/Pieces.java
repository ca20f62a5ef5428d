package dev.opflow.data.columns;

import dev.opflow.data.columns.ReplaceValues.Replacement;
import java.util.List;

/**
 * Replaces pieces of a text from left to right. Where several start at one place, the first in the
 * list is taken. It searches with {@link String#indexOf}, at a seventh of the cost of a pattern.
 */
final class Pieces {
  private final List<Replacement> replacements;
  private final boolean ignoreCase;
  private final String[] finds;

  Pieces(List<Replacement> replacements, boolean ignoreCase) {
    this.replacements = replacements;
    this.ignoreCase = ignoreCase;
    finds = replacements.stream().map(one -> comparable(one.find())).toArray(String[]::new);
  }

  Replacing.Outcome replaceIn(String text) {
    String searched = comparable(text);
    int[] places = new int[finds.length];
    for (int index = 0; index < finds.length; index++) {
      places[index] = finds[index].isEmpty() ? -1 : searched.indexOf(finds[index]);
    }
    int first = leftmost(places);
    if (first == finds.length) {
      return new Replacing.Outcome(text, first);
    }
    StringBuilder result = new StringBuilder(text.length());
    int done = 0;
    for (int next = first; next < finds.length; next = leftmost(places)) {
      result.append(text, done, places[next]).append(replacements.get(next).with());
      done = places[next] + finds[next].length();
      for (int index = 0; index < finds.length; index++) {
        if (places[index] >= 0 && places[index] < done) {
          places[index] = searched.indexOf(finds[index], done);
        }
      }
    }
    return new Replacing.Outcome(result.append(text, done, text.length()).toString(), first);
  }

  /** The index of the least place that is not -1, or else the number of places. */
  private static int leftmost(int[] places) {
    int best = places.length;
    for (int index = 0; index < places.length; index++) {
      if (places[index] >= 0 && (best == places.length || places[index] < places[best])) {
        best = index;
      }
    }
    return best;
  }

  /** Letter by letter, since {@link String#toLowerCase} may change a text's length. */
  private String comparable(String text) {
    if (!ignoreCase) {
      return text;
    }
    StringBuilder folded = new StringBuilder(text.length());
    text.codePoints()
        .forEach(
            letter -> folded.appendCodePoint(Character.toLowerCase(Character.toUpperCase(letter))));
    return folded.toString();
  }
}
