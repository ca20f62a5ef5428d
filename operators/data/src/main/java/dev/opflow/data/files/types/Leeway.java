package dev.opflow.data.files.types;

import dev.opflow.data.files.cells.Cells;
import dev.opflow.data.files.cells.Tidying;
import java.util.function.IntPredicate;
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
        withDigits(cells, column, _ -> true).findFirst().map(Leeway::currencyOf).orElse(""),
        withDigits(cells, column, Leeway::mayEndMarkedAmount)
            .anyMatch(MARKED_AMOUNT.asMatchPredicate()));
  }

  /** The first cells that could be numbers. A test of the last byte spares most a string. */
  private static Stream<String> withDigits(Cells cells, int column, IntPredicate lastByte) {
    return IntStream.range(0, Math.min(cells.rowCount(), SAMPLE_ROWS))
        .filter(row -> isShortAndEnds(cells, cells.cell(row, column), lastByte))
        .mapToObj(row -> cells.text(row, column))
        .filter(CellKind::hasDigit);
  }

  private static boolean isShortAndEnds(Cells cells, int cell, IntPredicate lastByte) {
    int start = Tidying.start(cells.bytes(), cells.start(cell), cells.end(cell));
    int end = Tidying.end(cells.bytes(), start, cells.end(cell));
    return start < end
        && end - start <= NumberScanner.LONGEST
        && lastByte.test(cells.bytes()[end - 1]);
  }

  /** A byte beyond ASCII may belong to a space. */
  private static boolean mayEndMarkedAmount(int letter) {
    return letter == '-' || letter == ')' || letter < 0;
  }

  private static String currencyOf(String text) {
    return text.chars()
        .filter(letter -> Character.getType(letter) == Character.CURRENCY_SYMBOL)
        .mapToObj(Character::toString)
        .findFirst()
        .orElse("");
  }
}
