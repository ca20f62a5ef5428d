package dev.opflow.data.sql;

import dev.opflow.api.ProblemException;
import dev.opflow.api.memory.Memory;
import dev.opflow.data.duck.CellSizes;
import dev.opflow.data.duck.DuckException;
import dev.opflow.data.duck.Sql;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** SQL that a user wrote in a setting. Puts DuckDB's complaints about it into the user's words. */
record UserSql(String setting, String text) {
  private static final int MAX_MESSAGE = 400;
  private static final Pattern NEAR = Pattern.compile("syntax error at or near \"(.*)\"");
  private static final Pattern NO_COLUMN =
      Pattern.compile("(?:Referenced column|does not have a column named) \"(.*?)\"(?: |\n|$)");
  private static final Pattern NO_FUNCTION = Pattern.compile("Function with name (\\S+) does not");
  private static final Pattern CANDIDATE =
      Pattern.compile("(?:Candidate bindings:[ :]*|Did you mean )\"(.*?)\"");
  private static final Pattern NO_OVERLOAD =
      Pattern.compile("argument types '\"?(.+?)\"?\\((.*)\\)'");
  private static final Pattern SHIFT_IN_TIME =
      Pattern.compile(
          "[+-] (date|timestamp), (integer|number)|\\+ (integer|number), (date|timestamp)");
  private static final Pattern NO_COMPARISON =
      Pattern.compile("Cannot (compare|mix) values of type (.+) and (?:type )?(\\w+)");
  private static final Pattern TYPE_NAME =
      Pattern.compile(
          "\\b(VARCHAR|STRING_LITERAL|INTEGER_LITERAL|U?(TINY|SMALL|BIG|HUGE)INT|U?INT\\d+|INTEGER|DOUBLE|FLOAT|DECIMAL(\\([\\d, ]+\\))?|BOOLEAN|DATE|TIMESTAMP)(?!\\w)");

  ProblemException problem(String message) {
    return new ProblemException(setting, message);
  }

  /** The position counts characters of this text from 0, and may lie outside it. */
  ProblemException syntaxError(String complaint, int position) {
    Matcher near = NEAR.matcher(complaint);
    if (!near.find()) {
      return problem("The %s cannot be read: %s".formatted(setting, sentence(complaint)));
    }
    String place =
        position < 0 || position >= text.length()
            ? "at its end"
            : "near \"%s\" (%s)".formatted(near.group(1), place(position));
    return problem(
        "The %s cannot be read %s. Check brackets and commas; text goes in 'single quotes', and a column name with spaces or signs in \"double quotes\"."
            .formatted(setting, place));
  }

  /** What DuckDB found wrong with the names and types. */
  ProblemException refused(DuckException failure) {
    return problem(reason(failure));
  }

  /** DuckDB's complaint as one or two sentences. */
  static String reason(DuckException failure) {
    String complaint = failure.getMessage();
    if (complaint.contains(CellSizes.REFUSAL)) {
      return CellSizes.REFUSAL;
    } else if (complaint.contains("Out of Memory Error")) {
      return "It needs more than the %d MB of memory that SQL may take, which is half of Opflow's."
          .formatted(Memory.NODE_LIMIT >> 20);
    }
    Optional<String> nearest = first(CANDIDATE, complaint).map(" Did you mean \"%s\"?"::formatted);
    return first(NO_COLUMN, complaint)
        .map(
            name ->
                "There is no column \"%s\".%s If it is meant as text, write '%s'."
                    .formatted(name, nearest.orElse(""), name))
        .or(
            () ->
                first(NO_FUNCTION, complaint)
                    .map(
                        name -> "There is no function %s().%s".formatted(name, nearest.orElse(""))))
        .or(() -> wrongTypes(complaint))
        .orElseGet(() -> sentence(inOurTypes(complaint)));
  }

  private static Optional<String> wrongTypes(String complaint) {
    Matcher call = NO_OVERLOAD.matcher(complaint);
    if (call.find()) {
      String types = call.group(2).isEmpty() ? "nothing" : inOurTypes(call.group(2));
      return Optional.of(
          "\"%s\" cannot work on (%s). %s"
              .formatted(call.group(1), types, remedy(call.group(1), types)));
    }
    Matcher pair = NO_COMPARISON.matcher(complaint);
    return pair.find()
        ? Optional.of(
            "SQL cannot %s %s with %s. Put text in 'single quotes', or convert a value, as in CAST(x AS DOUBLE)."
                .formatted(pair.group(1), inOurTypes(pair.group(2)), inOurTypes(pair.group(3))))
        : Optional.empty();
  }

  private static String remedy(String function, String types) {
    return SHIFT_IN_TIME.matcher(function + " " + types).matches()
        ? "Say what the number counts, as in day %1$s INTERVAL (n) DAY or day %1$s INTERVAL (n) HOUR."
            .formatted(function)
        : "Convert a value first, as in CAST(x AS DOUBLE), or join text with ||.";
  }

  private static String inOurTypes(String words) {
    return TYPE_NAME
        .matcher(words)
        .replaceAll(
            type ->
                type.group().contains("INT") ? "integer" : Sql.columnType(type.group()).toString());
  }

  /** The first line, without the name of the stage that complained. */
  private static String sentence(String complaint) {
    String line = complaint.lines().findFirst().orElse("").replaceAll("^([\\w ]+ Error: )+", "");
    String cut = line.length() > MAX_MESSAGE ? line.substring(0, MAX_MESSAGE) + "…" : line;
    return cut.replaceAll("[.!: ]*$", "") + ".";
  }

  private String place(int position) {
    String before = text.substring(0, position);
    int character = position - before.lastIndexOf('\n');
    return text.contains("\n")
        ? "line %d, character %d"
            .formatted(before.chars().filter(one -> one == '\n').count() + 1, character)
        : "character " + character;
  }

  private static Optional<String> first(Pattern pattern, String complaint) {
    return pattern.matcher(complaint).results().map(found -> found.group(1)).findFirst();
  }
}
