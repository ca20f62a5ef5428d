package dev.opflow.data.files.text;

import java.util.regex.Pattern;

/** The apostrophe that keeps a spreadsheet from running a text as a formula. */
final class FormulaGuard {
  static final char MARK = '\'';

  private static final String TRIGGERS = "=+-@\t\r";
  private static final Pattern HARMLESS = Pattern.compile("[-+]?[\\d.,]*|[=@]");

  private FormulaGuard() {}

  /** A text that looks guarded is guarded again, so that reading can undo exactly one mark. */
  static boolean isNeeded(String text) {
    int start = 0;
    while (start < text.length() && (text.charAt(start) == MARK || text.charAt(start) == ' ')) {
      start++;
    }
    return start < text.length()
        && TRIGGERS.indexOf(text.charAt(start)) >= 0
        && !HARMLESS.matcher(text.substring(start)).matches();
  }
}
