package dev.opflow.data.files.cells;

import java.text.Normalizer;

/** Removes the differences between texts that a person cannot see. */
public final class Tidying {
  private Tidying() {}

  /** The text without spaces around it, with plain spaces inside and with accents composed. */
  public static String tidy(String text) {
    for (int i = 0; i < text.length(); i++) {
      if (text.charAt(i) >= 0x80) {
        String spaced = text.replace('\u00A0', ' ').replace('\u202F', ' ');
        return Normalizer.normalize(trim(spaced), Normalizer.Form.NFC);
      }
    }
    return trim(text);
  }

  private static String trim(String text) {
    int start = 0;
    int end = text.length();
    while (start < end && isPadding(text.charAt(start))) {
      start++;
    }
    while (end > start && isPadding(text.charAt(end - 1))) {
      end--;
    }
    return text.substring(start, end);
  }

  /** Exports of fixed width pad with NUL. */
  private static boolean isPadding(int letter) {
    return letter == 0 || Character.isWhitespace(letter);
  }

  /** Where a range of bytes starts once ASCII spaces are left out. */
  public static int start(byte[] bytes, int start, int end) {
    int first = start;
    while (first < end && isSpace(bytes[first])) {
      first++;
    }
    return first;
  }

  /** Where a range of bytes ends once ASCII spaces are left out. */
  public static int end(byte[] bytes, int start, int end) {
    int last = end;
    while (last > start && isSpace(bytes[last - 1])) {
      last--;
    }
    return last;
  }

  private static boolean isSpace(byte letter) {
    return (letter & 0xFF) <= ' ' && isPadding(letter);
  }
}
