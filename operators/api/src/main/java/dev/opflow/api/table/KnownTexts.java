package dev.opflow.api.table;

import static java.util.stream.Collectors.groupingBy;

import dev.opflow.api.ProblemException;
import dev.opflow.api.view.Wording;
import java.math.BigDecimal;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The texts that a column had in training, and how to recognise them in other forms. */
public final class KnownTexts {
  static final KnownTexts NONE = new KnownTexts(Set.of(), false);

  private static final Pattern DECIMAL =
      Pattern.compile("[+-]?(\\d{1,40}(\\.\\d{0,40})?|\\.\\d{1,40})([eE][+-]?\\d{1,3})?");
  private static final Pattern ZERO_PADDED = Pattern.compile("[+-]?0\\d.*");

  private static final Pattern UNPADDED_DIGITS = Pattern.compile("0|[1-9]\\d{0,17}");

  /** Such as 10%, $5 or 1,200, of which a reader keeps only the number. */
  private static final Pattern DRESSED_NUMBER =
      Pattern.compile("(?=.*\\d)(?=.*[\\p{Sc}%,'])[\\d\\p{Sc}%,.'() +-]{2,40}");

  /** A date or a time that is not spelled as Opflow would spell it. */
  private static final Pattern DRESSED_DATE =
      Pattern.compile("(?!\\d{4}-\\d\\d-\\d\\d$)\\d{1,4}[-/.年 ]\\w{1,9}[-/.月 ]\\d.*");

  private final Set<String> texts;
  private final boolean areRaw;
  private volatile @Nullable Index index;

  private record Index(
      Map<String, List<String>> byMeaning,
      Optional<String> dressedNumber,
      Optional<String> dressedDate,
      Optional<String> missingWord) {}

  /**
   * These texts.
   *
   * @param areRaw false if they are those after a step, such as a renaming, which may have changed
   *     them
   */
  public KnownTexts(Set<String> texts, boolean areRaw) {
    this.texts = texts;
    this.areRaw = areRaw;
  }

  /** As a reader would have them: an untidy form of a known text is that text, and a blank none. */
  Texts tidied(Texts cells) {
    return areRaw && mayBeUntidy(cells) ? cells.map(this::tidied) : cells;
  }

  /**
   * Numbers, dates or booleans as the texts that a reader took for them: "1.50" for 1.5, say.
   *
   * @throws ProblemException if that cannot be told
   */
  Texts respelled(Values cells) {
    Optional<String> missingWord = index().missingWord();
    if (missingWord.isPresent() && cells.missingCount() > 0) {
      throw unclear("an empty cell could be the category \"%s\"".formatted(missingWord.get()));
    }
    return Texts.from(cells).map(text -> respelled(text, cells.type()));
  }

  /** A dictionary may be that of a whole table, and is then not worth a look. */
  private boolean mayBeUntidy(Texts cells) {
    if (cells.dictionary().length > cells.size()) {
      return true;
    }
    for (String text : cells.dictionary()) {
      if (!text.equals(tidied(text))) {
        return true;
      }
    }
    return false;
  }

  private @Nullable String tidied(String text) {
    if (texts.contains(text)) {
      return text;
    }
    String tidy = TidyText.of(text);
    if (texts.contains(tidy)) {
      return tidy;
    }
    return tidy.isEmpty() ? null : withLostZeros(tidy).orElse(text);
  }

  /**
   * A spreadsheet saves the code 00731 as 731, which must fare as it does when read as a number.
   */
  private Optional<String> withLostZeros(String text) {
    if (!UNPADDED_DIGITS.matcher(text).matches()) {
      return Optional.empty();
    }
    List<String> alike = index().byMeaning().getOrDefault(meaning(text), List.of());
    return alike.size() == 1 && alike.getFirst().startsWith("0") && alike.getFirst().endsWith(text)
        ? Optional.of(alike.getFirst())
        : Optional.empty();
  }

  private String respelled(String text, ColumnType readAs) {
    if (readAs == ColumnType.INTEGER && texts.contains(text)) {
      return text;
    }
    List<String> alike = index().byMeaning().getOrDefault(meaning(text), List.of());
    if (alike.isEmpty()) {
      Optional<String> dressed =
          readAs.isNumeric() ? index().dressedNumber() : index().dressedDate();
      if (dressed.isPresent() && readAs != ColumnType.BOOLEAN) {
        throw unclear(
            "%s could be a category that is spelled like \"%s\"".formatted(text, dressed.get()));
      }
      return text;
    }
    // A reader leaves a code with leading zeros as text, so that is the less likely origin.
    List<String> unpadded = alike.stream().filter(ZERO_PADDED.asMatchPredicate().negate()).toList();
    List<String> likely = unpadded.isEmpty() ? alike : unpadded;
    if (likely.size() > 1) {
      throw unclear("%s could be any of the categories %s".formatted(text, Wording.some(likely)));
    }
    return likely.getFirst();
  }

  private Index index() {
    Index known = index;
    if (known == null) {
      known =
          new Index(
              texts.stream().collect(groupingBy(KnownTexts::meaning)),
              texts.stream().filter(DRESSED_NUMBER.asMatchPredicate()).findFirst(),
              texts.stream().filter(DRESSED_DATE.asMatchPredicate()).findFirst(),
              texts.stream().filter(Intake::isMissingWord).findFirst());
      index = known;
    }
    return known;
  }

  /** Equal for two spellings of one number or truth value. */
  private static String meaning(String text) {
    return DECIMAL.matcher(text).matches()
        ? new BigDecimal(text).stripTrailingZeros().toString()
        : text.toLowerCase(Locale.ROOT);
  }

  private static ProblemException unclear(String doubt) {
    return new ProblemException(
        doubt + ". The model knows the column as text, so set its type to text where it is read.");
  }
}
