package dev.opflow.engine.python;

import java.util.LinkedHashSet;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Tells Python's code from its strings and comments. */
final class Tokens {
  /** The fields of an f-string are code, so it counts as such. */
  private static final Pattern TEXT =
      Pattern.compile(
          "(?s)(?<formatted>\\bf\"[^\"]*\")|\"\"\".*?\"\"\"|\"(?:[^\"\\\\]++|\\\\.)*+\"|'(?:[^'\\\\]++|\\\\.)*+'|#[^\n]*");

  private static final Pattern NAME = Pattern.compile("(?<![\\w.])[A-Za-z_]\\w*+(?!=[^=])");

  private Tokens() {}

  /** The code, with a $ for each character of a string or a comment. */
  static String masked(String code) {
    return TEXT.matcher(code)
        .replaceAll(
            text ->
                Matcher.quoteReplacement(
                    text.group("formatted") == null
                        ? "$".repeat(text.group().length())
                        : text.group()));
  }

  /** The names that the code uses, other than attributes and keywords of calls. */
  static Set<String> names(String code) {
    return NAME.matcher(masked(code))
        .results()
        .map(MatchResult::group)
        .collect(Collectors.toCollection(LinkedHashSet::new));
  }
}
