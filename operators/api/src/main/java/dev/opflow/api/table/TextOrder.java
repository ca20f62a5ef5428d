package dev.opflow.api.table;

import dev.opflow.api.Workers;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Comparator;

/**
 * Sorts many texts by their beginnings, packed into keys. Comparing the texts themselves would wait
 * for memory at nearly every step.
 */
public final class TextOrder {
  /** Texts that agree for this many keys are compared as texts. */
  private static final int KEYS_PER_TEXT = 4;

  private static final int BYTES_PER_TEXT = KEYS_PER_TEXT * Long.BYTES;

  private final String[] texts;
  private final boolean ignoresCase;
  private final int sharedLength;
  private final long[][] keys;

  /** For each place in the order, whether its text equals the one before it. */
  private final boolean[] repeats;

  private TextOrder(String[] texts, boolean ignoresCase) {
    this.texts = texts;
    this.ignoresCase = ignoresCase;
    sharedLength = sharedLength(texts);
    keys = new long[KEYS_PER_TEXT][texts.length];
    repeats = new boolean[texts.length];
  }

  /**
   * The place of each text in the {@link Keys#TEXT_ORDER}. Equal ones share the first of theirs.
   */
  public static int[] ranks(String[] texts, Workers workers) {
    TextOrder sorting = new TextOrder(texts, true);
    int[] order = sorting.sort(workers);
    int[] ranks = new int[order.length];
    for (int rank = 0; rank < order.length; rank++) {
      ranks[order[rank]] = sorting.repeats[rank] ? ranks[order[rank - 1]] : rank;
    }
    return ranks;
  }

  /** The indexes of some texts, in the order of {@link String#compareTo}. */
  public static int[] natural(String[] texts) {
    return new TextOrder(texts, false).sort(Workers.SERIAL);
  }

  private int[] sort(Workers workers) {
    workers.forEach(
        Math.ceilDiv(texts.length, Table.BATCH_ROWS), block -> pack(block * Table.BATCH_ROWS));
    return Ordering.of(texts.length, new Beginnings(), workers);
  }

  /** Spells a block of beginnings in bytes that rise with them: one for ASCII, and else three. */
  private void pack(int start) {
    byte[] bytes = new byte[BYTES_PER_TEXT + Character.BYTES];
    ByteBuffer words = ByteBuffer.wrap(bytes);
    int end = start + Math.min(Table.BATCH_ROWS, texts.length - start);
    for (int row = start; row < end; row++) {
      String text = texts[row];
      Arrays.fill(bytes, (byte) 0);
      int length = 0;
      for (int index = sharedLength; index < text.length() && length < BYTES_PER_TEXT; index++) {
        char letter = folded(text.charAt(index));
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

  private char folded(char letter) {
    return ignoresCase ? Character.toLowerCase(Character.toUpperCase(letter)) : letter;
  }

  /** How many letters all texts start with, such as those of an address. They decide nothing. */
  private static int sharedLength(String[] texts) {
    String shared = texts.length == 0 ? "" : texts[0];
    for (int row = 1; row < texts.length && !shared.isEmpty(); row++) {
      if (!texts[row].startsWith(shared)) {
        shared =
            shared.substring(0, Arrays.mismatch(shared.toCharArray(), texts[row].toCharArray()));
      }
    }
    return shared.length();
  }

  private final class Beginnings implements Ordering.Criteria {
    private final Comparator<String> inFull =
        ignoresCase ? Keys.TEXT_ORDER : Comparator.naturalOrder();

    @Override
    public long[][] keys() {
      return keys;
    }

    @Override
    public void breakTies(int[] order, int start, int end) {
      Integer[] sorted = new Integer[end - start];
      Arrays.setAll(sorted, index -> order[start + index]);
      Arrays.sort(
          sorted,
          (one, other) ->
              texts[one].equals(texts[other]) ? 0 : inFull.compare(texts[one], texts[other]));
      for (int index = 0; index < sorted.length; index++) {
        order[start + index] = sorted[index];
      }
      for (int place = start + 1; place < end; place++) {
        repeats[place] = texts[order[place]].equals(texts[order[place - 1]]);
      }
    }
  }
}
