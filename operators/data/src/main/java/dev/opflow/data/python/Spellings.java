package dev.opflow.data.python;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.opflow.api.python.Call;
import dev.opflow.api.python.Code;
import dev.opflow.api.python.NotInPythonException;
import dev.opflow.api.table.ColumnName;
import dev.opflow.api.table.ColumnType;
import dev.opflow.api.table.Spelling;
import dev.opflow.api.table.Texts;
import dev.opflow.api.table.Values;
import dev.opflow.api.view.Wording;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.temporal.ChronoField;
import java.time.temporal.TemporalAccessor;
import java.time.temporal.TemporalQueries;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.BiPredicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * How a column's values are spelled. Opflow reads far more spellings than pandas does, so the way
 * for the script is found by trying each on every text, against the value that Opflow has for it.
 */
public final class Spellings {
  private static final List<String> DATES =
      List.of(
          "%Y/%m/%d",
          "%Y-%m-%d",
          "%Y.%m.%d",
          "%Y年%m月%d日",
          "%d/%m/%Y",
          "%m/%d/%Y",
          "%d.%m.%Y",
          "%d-%m-%Y",
          "%m-%d-%Y",
          "%d/%m/%y",
          "%m/%d/%y",
          "%d.%m.%y",
          "%d-%m-%y",
          "%d %b %Y",
          "%d-%b-%Y",
          "%d-%b-%y",
          "%d %B %Y",
          "%b %d, %Y",
          "%B %d, %Y");
  private static final List<String> TIMES =
      List.of("", " %H:%M", " %H:%M:%S", " %I:%M %p", " %I:%M:%S %p");
  private static final Map<Character, String> FIELDS =
      Map.of(
          'Y', "uuuu", 'm', "M", 'd', "d", 'b', "MMM", 'B', "MMMM", 'H', "H", 'I', "h", 'M', "mm",
          'S', "ss", 'p', "a");
  private static final Pattern ISO =
      Pattern.compile(
          "\\d{8}|\\d{4}-\\d\\d-\\d\\d([T ]\\d\\d:\\d\\d(:\\d\\d(\\.\\d{1,6})?)?(?<zone>Z|[+-]\\d\\d(:?\\d\\d)?)?)?");
  private static final int FIRST_TWO_DIGIT_YEAR = 1969;
  private static final double ROUNDING = 1e-12;

  private final ColumnName column;
  private final Values values;

  /** A row of each different text that has a value. */
  private final Map<String, Integer> rows = new LinkedHashMap<>();

  private final Set<String> markers = new TreeSet<>();

  /** A column's texts, and the values that Opflow has made of them. */
  public Spellings(ColumnName column, Texts texts, Values values) {
    this.column = column;
    this.values = values;
    for (int row = 0; row < texts.size(); row++) {
      String text = texts.text(row);
      if (text != null && values.isMissing(row)) {
        markers.add(text);
      } else if (text != null) {
        rows.putIfAbsent(text, row);
      }
    }
  }

  /** The texts that stand for a missing value. */
  public Set<String> markers() {
    return markers;
  }

  /** The texts that stand for some value. */
  public Set<String> texts() {
    return rows.keySet();
  }

  /** Whether these are numbers that pandas reads by itself, given their decimal mark. */
  public boolean arePlainNumbers(char mark) {
    Pattern plain =
        Pattern.compile(
            "[+-]?((\\d+[%c]?\\d*|[%c]\\d+)([eE][+-]?\\d+)?|[iI]nf(inity)?)".formatted(mark, mark));
    return values.type().isNumeric()
        && all(
            (text, value) ->
                plain.matcher(text).matches()
                    && (Double.isInfinite(value)
                        || isClose(Double.parseDouble(text.replace(mark, '.')), value)));
  }

  /**
   * Turns texts without markers into the values.
   *
   * @param coerces whether a text that is no value becomes a gap
   * @throws NotInPythonException if no way fits every text
   */
  public Code conversion(Code cells, boolean coerces) {
    return switch (values.type()) {
      case TEXT -> asText(cells);
      case BOOLEAN -> Call.of("to_boolean", cells).with("coerce", coerces, false).code();
      case INTEGER, NUMBER -> asNumbers(cells, coerces);
      case DATE, TIMESTAMP -> asTimes(cells, coerces);
    };
  }

  private Code asText(Code cells) {
    boolean isGuarded =
        rows.entrySet().stream()
            .anyMatch(
                one ->
                    one.getKey().startsWith("'")
                        && !one.getKey().equals(values.text(one.getValue())));
    boolean isTidied =
        rows.entrySet().stream()
            .anyMatch(
                one ->
                    !one.getKey().startsWith("'")
                        && !one.getKey().equals(values.text(one.getValue())));
    Code tidied = isTidied ? Code.of("tidy(%s)", cells) : cells;
    return isGuarded ? Code.of("without_guards(%s)", tidied) : tidied;
  }

  private Code asNumbers(Code cells, boolean coerces) {
    if (arePlainNumbers('.')) {
      return Call.of("pd.to_numeric", cells)
          .with("errors", coerces ? "coerce" : "raise", "raise")
          .code();
    }
    return Stream.of('.', ',')
        .filter(mark -> all((text, value) -> isClose(ornateNumber(text, mark), value)))
        .findFirst()
        .map(mark -> Call.of("to_number", cells).with("decimal", mark.toString(), ".").code())
        .orElseThrow(this::unreadable);
  }

  /** What the script's to_number makes of a text. */
  private static double ornateNumber(String text, char mark) {
    String digits = text.replaceAll("[^0-9%c]".formatted(mark), "").replace(mark, '.');
    if (!digits.matches("\\d+\\.?\\d*|\\.\\d+")) {
      return Double.NaN;
    }
    double size = Double.parseDouble(digits) / (text.contains("%") ? 100 : 1);
    return text.matches(".*[-−(].*") ? -size : size;
  }

  private Code asTimes(Code cells, boolean coerces) {
    Call call =
        Call.of("pd.to_datetime", cells).with("errors", coerces ? "coerce" : "raise", "raise");
    List<Matcher> iso = texts().stream().map(ISO::matcher).filter(Matcher::matches).toList();
    if (iso.size() == rows.size()) {
      return iso.stream().anyMatch(text -> text.group("zone") != null)
          ? Code.of("%s.dt.tz_localize(None)", call.with("format", "ISO8601").with("utc", true))
          : call.with("format", "ISO8601").code();
    }
    return DATES.stream()
        .flatMap(date -> TIMES.stream().map(date::concat))
        .filter(this::fits)
        .findFirst()
        .map(format -> call.with("format", format).code())
        .orElseThrow(this::unreadable);
  }

  private boolean fits(String format) {
    DateTimeFormatter parser = parser(format);
    return all(
        (text, value) -> {
          try {
            TemporalAccessor parsed = parser.parse(text);
            LocalDate day = LocalDate.from(parsed);
            LocalTime time =
                requireNonNullElse(parsed.query(TemporalQueries.localTime()), LocalTime.MIN);
            return value
                == (double)
                    (values.type() == ColumnType.DATE
                        ? day.toEpochDay()
                        : Spelling.micros(day.atTime(time)));
          } catch (DateTimeException _) {
            return false;
          }
        });
  }

  /** Reads what Python's strptime reads by that format. */
  private static DateTimeFormatter parser(String format) {
    DateTimeFormatterBuilder parser = new DateTimeFormatterBuilder().parseCaseInsensitive();
    for (String piece : format.substring(1).split("%", -1)) {
      if (piece.startsWith("y")) {
        parser.appendValueReduced(ChronoField.YEAR, 2, 2, FIRST_TWO_DIGIT_YEAR);
      } else {
        parser.appendPattern(requireNonNull(FIELDS.get(piece.charAt(0))));
      }
      parser.appendLiteral(piece.substring(1));
    }
    return parser.toFormatter(Locale.ENGLISH);
  }

  private boolean all(BiPredicate<String, Double> test) {
    double[] numbers = values.numbers();
    return rows.entrySet().stream()
        .allMatch(one -> test.test(one.getKey(), numbers[one.getValue()]));
  }

  private static boolean isClose(double read, double value) {
    return Math.abs(read - value) <= ROUNDING * Math.abs(value);
  }

  private NotInPythonException unreadable() {
    return new NotInPythonException(
        "No one format of pandas reads all of the column \"%s\", which holds %s."
            .formatted(column, Wording.some(List.copyOf(texts()))));
  }
}
