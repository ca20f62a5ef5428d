package dev.opflow.engine.parameters;

import dev.opflow.api.ProblemException;
import dev.opflow.engine.flow.Parameter;
import dev.opflow.engine.flow.ParameterType;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import tools.jackson.databind.JsonNode;

/** SQL that is put together from its author's code and from values, which never become code. */
final class SqlText {
  /** What starts a text, a quoted name or a comment. */
  private static final Pattern OPENING =
      Pattern.compile(
          "['\"`]|--|/\\*|(?<![\\w$])(?:[eE]'|\\$(?:[\\p{L}_][\\p{L}\\p{N}_]*+)?\\$)",
          Pattern.UNICODE_CHARACTER_CLASS);

  private final StringBuilder sql = new StringBuilder();

  /** Where the code since the last value starts. Nothing is open there. */
  private int codeStart;

  void addCode(String code) {
    sql.append(code);
  }

  /** Inside quotes, a value's own quotes would close them, and leave it bare. */
  void addValue(Parameter parameter, JsonNode value) {
    if (leavesOpen(sql.substring(codeStart))) {
      throw new ProblemException(
          "The parameter \"%s\" stands inside quotes or a comment. Take it out of them: it gets its own quotes, and || joins it to other text."
              .formatted(parameter.name()));
    }
    sql.append(literal(parameter, value));
    codeStart = sql.length();
  }

  @Override
  public String toString() {
    return sql.toString();
  }

  /** Spaces and brackets keep a value apart from what is beside it, as in {@code 1-} and -1. */
  private static String literal(Parameter parameter, JsonNode value) {
    String text = Substitution.spelling(parameter, value);
    if (!value.isString()) {
      return text.startsWith("-") ? "(" + text + ")" : " " + text + " ";
    }
    if (parameter.type() == ParameterType.DATE) {
      return " date" + quoted(text); // Unlike DATE '…', this is also SQLite's spelling.
    }
    boolean isName = parameter.type() == ParameterType.COLUMN;
    if (text.contains("\0") || (isName && text.contains("\\"))) {
      throw new ProblemException(
          "The value of the parameter \"%s\" has a %s, which SQL cannot hold there."
              .formatted(parameter.name(), text.contains("\0") ? "null character" : "backslash"));
    }
    return isName ? " \"" + text.replace("\"", "\"\"") + "\" " : quoted(text);
  }

  /**
   * Some databases read a backslash as an escape. Doubled, it is safe in all, and the replacement
   * halves it again in just those that do not.
   */
  private static String quoted(String text) {
    String quoted = "'" + text.replace("'", "''").replace("\\", "\\\\") + "'";
    return text.contains("\\")
        ? "(replace(" + quoted + ", '\\\\', substr('\\\\', 1, 1)))"
        : "(" + quoted + ")";
  }

  private static boolean leavesOpen(String code) {
    Matcher opening = OPENING.matcher(code);
    int position = 0;
    while (position >= 0 && opening.find(position)) {
      position = endOf(opening.group(), code, opening.end());
    }
    return position < 0;
  }

  /** Where the code goes on after what was opened, or -1 if that is never closed. */
  private static int endOf(String opening, String code, int from) {
    return switch (opening) {
      case "--" -> after("\n", code, from);
      case "/*" -> endOfComment(code, from);
      case "e'", "E'" -> endOfEscapedText(code, from);
      default -> after(opening, code, from);
    };
  }

  private static int after(String closing, String code, int from) {
    int index = code.indexOf(closing, from);
    return index < 0 ? -1 : index + closing.length();
  }

  private static int endOfComment(String code, int from) {
    int depth = 1;
    int index = from;
    while (depth > 0 && index < code.length()) {
      int change = code.startsWith("/*", index) ? 1 : code.startsWith("*/", index) ? -1 : 0;
      depth += change;
      index += change == 0 ? 1 : 2;
    }
    return depth == 0 ? index : -1;
  }

  private static int endOfEscapedText(String code, int from) {
    int index = from;
    while (index < code.length()) {
      boolean isEscape = code.charAt(index) == '\\' || code.startsWith("''", index);
      if (!isEscape && code.charAt(index) == '\'') {
        return index + 1;
      }
      index += isEscape ? 2 : 1;
    }
    return -1;
  }
}
