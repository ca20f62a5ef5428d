package dev.opflow.api.table;

import dev.opflow.api.ProblemException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeParseException;
import java.time.temporal.TemporalAccessor;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Reads new cells as the type that a model knows their column by. Another file, or a request, may
 * give the same column another type. Any thread may use this.
 */
public final class Intake {
  /** For columns whose texts are not known. */
  public static final Intake PLAIN = new Intake(Map.of());

  private static final Set<String> MISSING_WORDS =
      Set.of(
          "na", "n/a", "nan", "null", "?", "<na>", "nat", "\\n", "#n/a", "#div/0!", "#value!",
          "#ref!", "#name?", "#num!", "#null!");
  private static final int LONGEST_MISSING_WORD = 7;

  private static final Pattern SHORT_INTEGER = Pattern.compile("[+-]?\\d{1,18}");
  private static final int LENGTH_OF_A_DATE = "2024-01-31".length();

  private final Map<String, KnownTexts> knownTexts;

  /** An intake that knows, by the name of a raw column, which texts training saw. */
  public Intake(Map<String, KnownTexts> knownTexts) {
    this.knownTexts = knownTexts;
  }

  /**
   * The cells in the column's type. An integer column may come out as numbers, since a model that
   * saw only whole numbers also takes fractions.
   *
   * @throws ProblemException naming the column and a cell that has no counterpart in that type
   */
  public Values read(Values cells, Column column) {
    ColumnType type = column.type();
    if (cells.type() == type) {
      return cells instanceof Texts texts ? known(column).tidied(texts) : cells;
    }
    if (cells.type().isNumeric() && type.isNumeric()) {
      return new Numbers(cells.numbers());
    }
    try {
      return type == ColumnType.TEXT
          ? known(column).respelled(cells)
          : parse(Texts.from(cells), type);
    } catch (ProblemException problem) {
      throw new ProblemException(
          "In the column \"%s\", %s%s"
              .formatted(column.name(), problem.getMessage(), remedy(type)));
    }
  }

  /** As {@link #read} with no known texts, but a column of integers takes no fractions. */
  public static Values exactly(Values cells, Column column) {
    Values read = PLAIN.read(cells, column);
    return read.type() == column.type()
        ? read
        : Values.parse(
            column.type(),
            IntStream.range(0, read.size()).<@Nullable String>mapToObj(read::text).toList());
  }

  /** Whether a text stands for a missing value among numbers, dates and booleans. */
  public static boolean isMissingWord(String text) {
    return text.length() <= LONGEST_MISSING_WORD
        && MISSING_WORDS.contains(text.toLowerCase(Locale.ROOT));
  }

  /** A lone cell cannot show what 03/04/2024 or 1,234 means. */
  private static String remedy(ColumnType type) {
    return switch (type) {
      case DATE -> " Write it as in 2024-01-31.";
      case TIMESTAMP -> " Write it as in 2024-01-31T09:05.";
      case INTEGER, NUMBER -> " Write it as in 1234.5.";
      case BOOLEAN, TEXT -> "";
    };
  }

  private KnownTexts known(Column column) {
    return column.origin() instanceof Origin.Source
        ? knownTexts.getOrDefault(column.name(), KnownTexts.NONE)
        : KnownTexts.NONE;
  }

  /** Parses each different text once, and none that no row has. */
  private static Values parse(Texts texts, ColumnType type) {
    List<@Nullable String> distinct = new ArrayList<>();
    int[] places =
        texts.lookUp(
            text -> {
              distinct.add(respell(TidyText.of(text), type));
              return distinct.size() - 1;
            });
    boolean hasFractions =
        type == ColumnType.INTEGER
            && distinct.stream()
                .anyMatch(text -> text != null && !SHORT_INTEGER.matcher(text).matches());
    return Values.parse(hasFractions ? ColumnType.NUMBER : type, distinct).take(places);
  }

  /** The text as {@link Values#parse} wants it, or null if it stands for a missing value. */
  private static @Nullable String respell(String text, ColumnType type) {
    if (text.isEmpty() || isMissingWord(text)) {
      return null;
    }
    return switch (type) {
      case BOOLEAN ->
          switch (text.toLowerCase(Locale.ROOT)) {
            case "1", "yes" -> "true";
            case "0", "no" -> "false";
            default -> text;
          };
      case DATE -> time(text).map(time -> time.toLocalDate().toString()).orElse(text);
      case TIMESTAMP -> time(text).map(LocalDateTime::toString).orElse(text);
      case INTEGER, NUMBER, TEXT -> text;
    };
  }

  /** A date or a time in ISO form. One with an offset is moved to UTC, as in files. */
  private static Optional<LocalDateTime> time(String text) {
    try {
      if (text.length() == LENGTH_OF_A_DATE) {
        return Optional.of(LocalDate.parse(text).atStartOfDay());
      }
      TemporalAccessor time =
          DateTimeFormatter.ISO_DATE_TIME.parseBest(
              text.replace(' ', 'T'), Instant::from, LocalDateTime::from);
      return Optional.of(
          time instanceof Instant instant
              ? LocalDateTime.ofInstant(instant, ZoneOffset.UTC)
              : (LocalDateTime) time);
    } catch (DateTimeParseException _) {
      return Optional.empty();
    }
  }
}
