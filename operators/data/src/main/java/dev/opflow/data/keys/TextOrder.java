package dev.opflow.data.keys;

import dev.opflow.api.Workers;
import dev.opflow.api.table.Keys;
import java.util.Arrays;
import java.util.Comparator;

/** Puts many texts in the {@link Keys#TEXT_ORDER}, mostly without comparing them. */
final class TextOrder {

  private static final int CHARS_PER_KEY = Long.SIZE / Character.SIZE;

  /** Texts that agree for this many keys are compared as texts. */
  private static final int KEYS_PER_TEXT = 8;

  private TextOrder() {}

  /** The place of each of these different texts in their order. */
  static int[] ranks(String[] texts, Workers workers) {
    int[] order = Ordering.of(texts.length, new Beginnings(texts), workers);
    int[] ranks = new int[order.length];
    for (int rank = 0; rank < order.length; rank++) {
      ranks[order[rank]] = rank;
    }
    return ranks;
  }

  private record Beginnings(String[] texts) implements Ordering.Criteria {
    @Override
    public int levels() {
      return KEYS_PER_TEXT;
    }

    @Override
    public long key(int level, int row) {
      String text = texts[row];
      long key = 0;
      for (int index = level * CHARS_PER_KEY; index < (level + 1) * CHARS_PER_KEY; index++) {
        char letter = index < text.length() ? text.charAt(index) : 0;
        key = (key << Character.SIZE) | Character.toLowerCase(Character.toUpperCase(letter));
      }
      return key + Long.MIN_VALUE;
    }

    @Override
    public void breakTies(int[] order, int start, int end) {
      int[] sorted =
          Arrays.stream(order, start, end)
              .boxed()
              .sorted(Comparator.comparing(row -> texts[row], Keys.TEXT_ORDER))
              .mapToInt(Integer::intValue)
              .toArray();
      System.arraycopy(sorted, 0, order, start, sorted.length);
    }
  }
}
