package dev.opflow.api.table;

import static java.util.stream.Collectors.groupingBy;

import dev.opflow.api.ProblemException;
import dev.opflow.api.view.Wording;
import java.math.BigDecimal;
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
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Reads new cells as the type that a model knows their column by. Another file, or a request, may
 * give the same column another type. Any thread may use this.
 */
public final class Intake {
  /** For columns whose texts are not known. */
  public static final Intake PLAIN = new Intake(Map.of());

  /** In lower case: what stands for a missing value among numbers, dates and booleans. */
  public static final List<String> MISSING_WORDS =
      List.of(
          "na", "n/a", "nan", "null", "?", "<na>", "nat", "\\n", "#n/a", "#div/0!", "#value!",
          "#ref!", "#name?", "#num!", "#null!");

  private static final Pattern DECIMAL =
      Pattern.compile("[+-]?(\\d{1,40}(\\.\\d{0,40})?|\\.\\d{1,40})([eE][+-]?\\d{1,3})?");
  private static final Pattern SHORT_INTEGER = Pattern.compile("[+-]?\\d{1,18}");
  private static final Pattern ZERO_PADDED = Pattern.compile("[+-]?0\\d.*");
  private static final int LENGTH_OF_A_DATE = "2024-01-31".length();

  private final Map<String, Set<String>> knownTexts;
  private final Map<String, Map<String, List<String>>> spellings = new ConcurrentHashMap<>();

  /** An intake that knows, by column name, which texts training saw. */
  public Intake(Map<String, Set<String>> knownTexts) {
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
      return cells;
    }
    if (cells.type().isNumeric() && type.isNumeric()) {
      return new Numbers(cells.numbers());
    }
    try {
      Texts texts = Texts.from(cells);
      return type == ColumnType.TEXT
          ? texts.map(text -> asKnown(text, cells.type(), column.name()))
          : parse(texts, type);
    } catch (ProblemException problem) {
      throw new ProblemException(
          "In the column \"%s\", %s".formatted(column.name(), problem.getMessage()));
    }
  }

  /** The category that a reader took for this value, such as "1.50" for 1.5 or "007" for 7. */
  private String asKnown(String text, ColumnType readAs, String column) {
    List<String> alike =
        spellings
            .computeIfAbsent(
                column,
                _ ->
                    knownTexts.getOrDefault(column, Set.of()).stream()
                        .collect(groupingBy(Intake::meaning)))
            .getOrDefault(meaning(text), List.of(text));
    if (readAs == ColumnType.INTEGER && alike.contains(text)) {
      return text;
    }
    // A reader leaves a code with leading zeros as text, so that is the less likely origin.
    List<String> unpadded = alike.stream().filter(ZERO_PADDED.asMatchPredicate().negate()).toList();
    List<String> likely = unpadded.isEmpty() ? alike : unpadded;
    if (likely.size() > 1) {
      throw new ProblemException(
          "%s could be any of the categories %s. Give the column as text."
              .formatted(text, Wording.some(likely)));
    }
    return likely.getFirst();
  }

  /** Equal for two spellings of one number or truth value. */
  private static String meaning(String text) {
    return DECIMAL.matcher(text).matches()
        ? new BigDecimal(text).stripTrailingZeros().toString()
        : text.toLowerCase(Locale.ROOT);
  }

  /** Parses each different text once, and none that no row has. */
  private static Values parse(Texts texts, ColumnType type) {
    List<@Nullable String> distinct = new ArrayList<>();
    int[] places =
        texts.lookUp(
            text -> {
              distinct.add(respell(text.strip(), type));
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
    String lower = text.toLowerCase(Locale.ROOT);
    if (text.isEmpty() || MISSING_WORDS.contains(lower)) {
      return null;
    }
    return switch (type) {
      case BOOLEAN ->
          switch (lower) {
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
