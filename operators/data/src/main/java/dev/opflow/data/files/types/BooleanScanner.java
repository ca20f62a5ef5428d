package dev.opflow.data.files.types;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.opflow.api.table.Longs;
import java.util.Locale;

/** Reads true and false. Yes and No, or 1 and 0, count only where the user has set the type. */
final class BooleanScanner extends CellScanner {
  private final boolean isStated;

  BooleanScanner(boolean isStated) {
    this.isStated = isStated;
  }

  @Override
  boolean scan(byte[] bytes, int start, int end, boolean isExact) {
    if (spells("true", bytes, start, end) || spells("false", bytes, start, end)) {
      whole = end - start == "true".length() ? 1 : 0;
      return true;
    }
    whole =
        switch (new String(bytes, start, end - start, UTF_8).toLowerCase(Locale.ROOT)) {
          case "yes", "y", "t", "1", "是" -> 1;
          case "no", "n", "f", "0", "否" -> 0;
          default -> Longs.MISSING;
        };
    return isStated && whole != Longs.MISSING;
  }

  private static boolean spells(String word, byte[] bytes, int start, int end) {
    boolean same = end - start == word.length();
    for (int i = 0; same && i < word.length(); i++) {
      same = Character.toLowerCase(bytes[start + i] & 0xFF) == word.charAt(i);
    }
    return same;
  }
}
