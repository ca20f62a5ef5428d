package dev.opflow.data.files.types;

import dev.opflow.data.files.cells.Cells;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * How much a cell may differ from the plain spelling of its type.
 *
 * @param isStated whether the type or the convention is the user's choice, and no guess
 * @param currency the one currency sign that a guessed column of numbers may have, or none
 * @param hasMarkedAmounts whether the column has a cell such as (1,250) or 63.75-. Only beside one
 *     is (35) an amount and no footnote, and 35- no code.
 */
record Leeway(boolean isStated, String currency, boolean hasMarkedAmounts) {
  private static final int SAMPLE_ROWS = 1_000;
  private static final Pattern MARKED_AMOUNT = Pattern.compile(".*([.,' ]\\d|\\p{Sc}).*[-)]");
  static final Leeway NONE = new Leeway(false, "", false);
  static final Leeway STATED = new Leeway(true, "", true);

  /** What the first cells of a column allow. */
  static Leeway of(Cells cells, int column) {
    return new Leeway(
        false,
        withDigits(cells, column).findFirst().map(Leeway::currencyOf).orElse(""),
        withDigits(cells, column).anyMatch(MARKED_AMOUNT.asMatchPredicate()));
  }

  private static Stream<String> withDigits(Cells cells, int column) {
    return IntStream.range(0, Math.min(cells.rowCount(), SAMPLE_ROWS))
        .mapToObj(row -> cells.text(row, column))
        .filter(CellKind::hasDigit);
  }

  private static String currencyOf(String text) {
    return text.chars()
        .filter(letter -> Character.getType(letter) == Character.CURRENCY_SYMBOL)
        .mapToObj(Character::toString)
        .findFirst()
        .orElse("");
  }
}
