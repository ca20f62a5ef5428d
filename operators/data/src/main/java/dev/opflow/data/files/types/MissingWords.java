package dev.opflow.data.files.types;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/** The texts that stand for a missing value. */
final class MissingWords {
  /** These are missing among numbers, dates and truth values, and ordinary among words. */
  private static final Set<String> MARKERS =
      Set.of(
          "na", "n/a", "nan", "null", "?", "<na>", "nat", "\\n", "#n/a", "#div/0!", "#value!",
          "#ref!", "#name?", "#num!", "#null!");

  private static final int LONGEST_MARKER = 7;

  private final byte[][] stated;

  /** These texts are missing in every column. */
  MissingWords(List<String> stated) {
    this.stated = stated.stream().map(text -> text.trim().getBytes(UTF_8)).toArray(byte[][]::new);
  }

  static boolean isMarker(String text) {
    return text.length() <= LONGEST_MARKER && MARKERS.contains(text.toLowerCase(Locale.ROOT));
  }

  boolean isStated(byte[] bytes, int start, int end) {
    for (byte[] word : stated) {
      if (Arrays.equals(bytes, start, end, word, 0, word.length)) {
        return true;
      }
    }
    return false;
  }
}
