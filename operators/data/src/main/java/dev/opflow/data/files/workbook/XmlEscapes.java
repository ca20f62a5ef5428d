package dev.opflow.data.files.workbook;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Excel spells a character that XML cannot hold as _x000D_ and the like. */
final class XmlEscapes {
  private static final Pattern ESCAPE = Pattern.compile("_x(\\p{XDigit}{4})_");
  private static final Pattern UNSAFE =
      Pattern.compile("[\\x00-\\x08\\x0B-\\x1F\\x7F-\\x9F\\uFFFE\\uFFFF]|_(?=x\\p{XDigit}{4})");

  private XmlEscapes() {}

  static String escape(String text) {
    return UNSAFE
        .matcher(text)
        .replaceAll(found -> "_x%04X_".formatted((int) found.group().charAt(0)));
  }

  static String unescape(String text) {
    return text.contains("_x")
        ? ESCAPE
            .matcher(text)
            .replaceAll(
                found ->
                    Matcher.quoteReplacement(
                        Character.toString(Integer.parseInt(found.group(1), 16))))
        : text;
  }
}
