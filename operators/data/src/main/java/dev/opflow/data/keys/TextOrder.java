package dev.opflow.data.keys;

import dev.opflow.api.Workers;
import dev.opflow.api.table.Keys;
import dev.opflow.api.table.Ordering;
import java.nio.ByteBuffer;
import java.util.Arrays;

/** Puts many texts in the {@link Keys#TEXT_ORDER}, mostly without comparing them. */
final class TextOrder {
  /** Texts that agree for this many keys are compared as texts. */
  private static final int KEYS_PER_TEXT = 4;

  private static final int BYTES_PER_TEXT = KEYS_PER_TEXT * Long.BYTES;

  private TextOrder() {}

  /** The place of each of these texts in their order. Equal ones share the first of theirs. */
  static int[] ranks(String[] texts, Workers workers) {
    long[][] keys = new long[KEYS_PER_TEXT][texts.length];
    int[] bounds = Gather.fullBounds(texts.length);
    workers.forEach(
        bounds.length - 1, block -> encode(texts, bounds[block], bounds[block + 1], keys));
    boolean[] repeats = new boolean[texts.length];
    int[] order = Ordering.of(texts.length, new Beginnings(texts, keys, repeats), workers);
    int[] ranks = new int[order.length];
    for (int rank = 0; rank < order.length; rank++) {
      ranks[order[rank]] = repeats[rank] ? ranks[order[rank - 1]] : rank;
    }
    return ranks;
  }

  /** Spells each text's beginning in bytes that rise with it: one for ASCII, and else three. */
  private static void encode(String[] texts, int start, int end, long[][] keys) {
    byte[] bytes = new byte[BYTES_PER_TEXT + Character.BYTES];
    ByteBuffer words = ByteBuffer.wrap(bytes);
    for (int row = start; row < end; row++) {
      String text = texts[row];
      Arrays.fill(bytes, (byte) 0);
      for (int index = 0, length = 0; index < text.length() && length < BYTES_PER_TEXT; index++) {
        char letter = Character.toLowerCase(Character.toUpperCase(text.charAt(index)));
        bytes[length++] = (byte) Math.min(letter, 0x80);
        if (letter >= 0x80) {
          words.putChar(length, letter);
          length += Character.BYTES;
        }
      }
      for (int level = 0; level < KEYS_PER_TEXT; level++) {
        keys[level][row] = words.getLong(level * Long.BYTES) + Long.MIN_VALUE;
      }
    }
  }

  /** Notes in {@code repeats} each place whose text equals the one before it. */
  private record Beginnings(String[] texts, long[][] keys, boolean[] repeats)
      implements Ordering.Criteria {
    @Override
    public void breakTies(int[] order, int start, int end) {
      Integer[] sorted = new Integer[end - start];
      Arrays.setAll(sorted, index -> order[start + index]);
      Arrays.sort(
          sorted,
          (one, other) ->
              texts[one].equals(texts[other])
                  ? 0
                  : Keys.TEXT_ORDER.compare(texts[one], texts[other]));
      for (int index = 0; index < sorted.length; index++) {
        order[start + index] = sorted[index];
      }
      for (int place = start + 1; place < end; place++) {
        repeats[place] = texts[order[place]].equals(texts[order[place - 1]]);
      }
    }
  }
}
