package dev.opflow.api.table;

import java.util.Arrays;
import java.util.Comparator;

/**
 * Sorts texts by their first letters, packed into keys. Comparing the texts themselves would wait
 * for memory at nearly every step.
 */
record Initials(String[] texts, long[][] keys) implements Ordering.Criteria {
  private static final int LEVELS = 3;
  private static final int LETTERS_OF_A_KEY = Long.SIZE / Character.SIZE;

  static Initials of(String[] texts) {
    int start = sharedLength(texts);
    long[][] keys = new long[LEVELS][texts.length];
    for (int row = 0; row < texts.length; row++) {
      for (int level = 0; level < LEVELS; level++) {
        keys[level][row] = key(texts[row], start + level * LETTERS_OF_A_KEY);
      }
    }
    return new Initials(texts, keys);
  }

  @Override
  public void breakTies(int[] order, int start, int end) {
    int[] sorted =
        Arrays.stream(order, start, end)
            .boxed()
            .sorted(Comparator.comparing(row -> texts[row]))
            .mapToInt(Integer::intValue)
            .toArray();
    System.arraycopy(sorted, 0, order, start, sorted.length);
  }

  /** How many letters at the start all texts have in common, which say nothing of their order. */
  private static int sharedLength(String[] texts) {
    String shared = texts.length == 0 ? "" : texts[0];
    for (String text : texts) {
      if (!text.startsWith(shared)) {
        shared = shared.substring(0, Arrays.mismatch(shared.toCharArray(), text.toCharArray()));
      }
    }
    return shared.length();
  }

  private static long key(String text, int start) {
    long key = 0;
    for (int place = start; place < start + LETTERS_OF_A_KEY; place++) {
      key = (key << Character.SIZE) | (place < text.length() ? text.charAt(place) : 0);
    }
    return key + Long.MIN_VALUE; // Letters have no sign, and keys do.
  }
}
