package dev.opflow.api.table;

import java.text.Normalizer;

/** Removes the differences between texts that a person cannot see. */
public final class TidyText {
  private TidyText() {}

  /** The text without spaces around it, with plain spaces inside and with accents composed. */
  public static String of(String text) {
    for (int i = 0; i < text.length(); i++) {
      if (text.charAt(i) >= 0x80) {
        String spaced = text.replace('\u00A0', ' ').replace('\u202F', ' ');
        return Normalizer.normalize(trim(spaced), Normalizer.Form.NFC);
      }
    }
    return trim(text);
  }

  /** Whether a letter around a text is no part of it. Exports of fixed width pad with NUL. */
  public static boolean isPadding(int letter) {
    return letter == 0 || Character.isWhitespace(letter);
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
}
