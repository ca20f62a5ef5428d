package dev.opflow.data.files.text;

import dev.opflow.api.ProblemException;
import dev.opflow.data.files.cells.Provenance;
import java.util.Map;

/**
 * How a text file marks its cells.
 *
 * @param separator a text between cells; a space stands for any run of spaces and tabs, and the
 *     empty text for a file of one column
 * @param guarded whether an apostrophe before a formula is taken for a {@link FormulaGuard}
 */
record Dialect(String separator, Quoting quoting, boolean guarded) {
  /** Equal to no byte. */
  static final int NO_BYTE = 256;

  static final String SPACES = " ";
  static final String NONE = "";

  private static final Map<String, String> NAMED =
      Map.of("tab", "\t", "space", SPACES, "none", NONE);

  /** The separator that a setting names. */
  static String separator(String setting) {
    String separator = NAMED.getOrDefault(setting, setting.replace("\\t", "\t"));
    if (separator.matches("(?s).*[\"\r\n].*")) {
      throw new ProblemException(
          "separator",
          "A separator cannot hold a quote or a line break. Give one such as a comma, or tab, space or none.");
    }
    return separator;
  }

  /** The separator as the setting spells it. */
  String separatorName() {
    return NAMED.entrySet().stream()
        .filter(named -> named.getValue().equals(separator))
        .map(Map.Entry::getKey)
        .findFirst()
        .orElse(separator);
  }

  /** Spreadsheets turn to semicolons just where the comma is the decimal mark. */
  Provenance.Habit habit() {
    return switch (separator) {
      case "," -> Provenance.Habit.POINT;
      case ";" -> Provenance.Habit.COMMA;
      default -> Provenance.Habit.NONE;
    };
  }
}
