package dev.opflow.data.keys;

import dev.opflow.api.Workers;
import dev.opflow.api.table.Keys;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Comparator;

/** Puts many texts in the {@link Keys#TEXT_ORDER}, mostly without comparing them. */
final class TextOrder {
  /** Texts that agree for this many keys are compared as texts. */
  private static final int KEYS_PER_TEXT = 4;

  private static final int BYTES_PER_TEXT = KEYS_PER_TEXT * Long.BYTES;

  private TextOrder() {}

  /** The place of each of these different texts in their order. */
  static int[] ranks(String[] texts, Workers workers) {
    long[][] keys = new long[KEYS_PER_TEXT][texts.length];
    int[] bounds = Gather.fullBounds(texts.length);
    workers.forEach(
        bounds.length - 1, block -> encode(texts, bounds[block], bounds[block + 1], keys));
    int[] order = Ordering.of(texts.length, new Beginnings(texts, keys), workers);
    int[] ranks = new int[order.length];
    for (int rank = 0; rank < order.length; rank++) {
      ranks[order[rank]] = rank;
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

  private record Beginnings(String[] texts, long[][] keys) implements Ordering.Criteria {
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
