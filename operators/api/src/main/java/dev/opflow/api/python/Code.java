package dev.opflow.api.python;

import static java.util.Objects.requireNonNullElse;

import dev.opflow.api.table.Column;
import dev.opflow.api.table.ColumnName;
import dev.opflow.api.table.Spelling;
import dev.opflow.api.table.Values;
import java.util.Collection;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;

/**
 * A piece of Python on one line; the script breaks long ones. Values enter it only as literals, so
 * no text of the user's can become code.
 */
public record Code(String text) {
  private static final int LONG_TEXT = 60;
  private static final Pattern INVISIBLE = Pattern.compile("[\\p{C}\\p{Z}]");

  /** Fills each {@code %s} of a template with a {@link #literal}. */
  public static Code of(String template, Object... values) {
    return new Code(template.formatted(Stream.of(values).map(Code::literal).toArray()));
  }

  /** Code as it is, or a text, column name, number, truth value, or a list or map of such. */
  public static Code literal(Object value) {
    return switch (value) {
      case Code code -> code;
      case Call call -> call.code();
      case String text -> string(text);
      case ColumnName(String name) -> string(name);
      case Column column -> string(column.name());
      case Boolean truth -> new Code(truth ? "True" : "False");
      case Double real -> new Code(number(real).text.replaceFirst("^-?\\d+$", "$0.0"));
      case Number whole -> new Code(whole.toString());
      case Optional<?> maybe -> maybe.map(Code::literal).orElse(new Code("None"));
      case double[] numbers -> literal(DoubleStream.of(numbers).mapToObj(Code::number).toList());
      case Collection<?> items -> of("[%s]", join(", ", items));
      case Map<?, ?> map ->
          of(
              "{%s}",
              join(
                  ", ",
                  map.entrySet().stream()
                      .map(item -> of("%s: %s", item.getKey(), item.getValue()))
                      .toList()));
      default -> throw new IllegalArgumentException("Python has no literal for " + value);
    };
  }

  /** The literals of some values, with a separator between them. */
  public static Code join(String separator, Collection<?> values) {
    return new Code(
        values.stream().map(value -> literal(value).text).collect(Collectors.joining(separator)));
  }

  /** A number, without a point if it is whole. */
  public static Code number(double number) {
    if (Double.isInfinite(number)) {
      return new Code(number > 0 ? "np.inf" : "-np.inf");
    }
    return new Code(
        Double.isNaN(number)
            ? "np.nan"
            : Spelling.of(number).replace(".0E", "e").replace('E', 'e'));
  }

  /** The first of some cells, as a value that pandas compares with a column of their type. */
  public static Code cell(Values cells) {
    String text = cells.text(0);
    return switch (cells.type()) {
      case TEXT -> literal(Optional.ofNullable(text));
      case NUMBER -> number(cells.numbers()[0]);
      case INTEGER -> new Code(requireNonNullElse(text, "np.nan"));
      case BOOLEAN -> text == null ? new Code("np.nan") : literal(Boolean.parseBoolean(text));
      case DATE, TIMESTAMP -> text == null ? new Code("pd.NaT") : of("pd.Timestamp(%s)", text);
    };
  }

  /** A long text, such as a query, becomes a literal for each line, which Python joins. */
  private static Code string(String text) {
    char quote = text.contains("\"") && !text.contains("'") ? '\'' : '"';
    Stream<String> lines =
        text.length() > LONG_TEXT
            ? Stream.of(text.split("(?<=\n)(?=(?s:.))", -1))
            : Stream.of(text);
    return new Code(
        lines
            .map(line -> line.codePoints().mapToObj(letter -> escape(letter, quote)))
            .map(letters -> quote + letters.collect(Collectors.joining()) + quote)
            .collect(Collectors.joining(" ")));
  }

  private static String escape(int letter, char quote) {
    if (letter == quote || letter == '\\') {
      return "\\" + (char) letter;
    } else if (letter == '\n' || letter == '\t') {
      return letter == '\n' ? "\\n" : "\\t";
    }
    String text = Character.toString(letter);
    boolean isVisible = letter == ' ' || !INVISIBLE.matcher(text).matches();
    return isVisible ? text : (letter > 0xFFFF ? "\\U%08x" : "\\u%04x").formatted(letter);
  }

  @Override
  public String toString() {
    return text;
  }
}
