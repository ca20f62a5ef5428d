package dev.opflow.data.files.workbook;

import static java.util.Objects.requireNonNullElse;

import dev.opflow.api.ProblemException;
import dev.opflow.data.files.layout.Layout;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A rectangle of a sheet, such as B5:F20. Rows count from 1 and columns from 0.
 *
 * @param lastColumn the last column that belongs to it
 */
record CellRange(int firstColumn, int lastColumn, Optional<Long> firstRow, Optional<Long> lastRow) {
  static final CellRange ALL =
      new CellRange(0, Integer.MAX_VALUE, Optional.empty(), Optional.empty());

  private static final String CORNER = "([A-Z]{0,3})([1-9]\\d{0,6})?";
  private static final Pattern RANGE = Pattern.compile(CORNER + "(?::" + CORNER + ")?");
  private static final int LETTERS = 26;

  /** The range that a setting spells. A corner may leave out its row or its column. */
  static CellRange of(String text) {
    Matcher parts = RANGE.matcher(text.replace("$", "").strip().toUpperCase(Locale.ROOT));
    if (parts.matches()) {
      String last = requireNonNullElse(parts.group(3), "");
      CellRange range =
          new CellRange(
              Math.max(0, column(parts.group(1))),
              last.isEmpty() ? Integer.MAX_VALUE : column(last),
              Optional.ofNullable(parts.group(2)).map(Long::valueOf),
              Optional.ofNullable(parts.group(4)).map(Long::valueOf));
      if (range.firstColumn <= range.lastColumn
          && range.firstRow.orElse(1L) <= range.lastRow.orElse(Long.MAX_VALUE)) {
        return range;
      }
    }
    throw new ProblemException(
        "range",
        "\"%s\" is not a range of cells. Give its top left and bottom right corners, as in B5:F20."
            .formatted(text));
  }

  /** The options with this range's rows, where they state none of their own. */
  Layout.Options narrow(Layout.Options options) {
    return new Layout.Options(
        options.header(),
        options.headerRows(),
        options.firstLine().or(() -> firstRow),
        options.lastLine().or(() -> lastRow),
        options.units());
  }

  private static int column(String letters) {
    return letters.chars().reduce(0, (number, letter) -> LETTERS * number + letter - 'A' + 1) - 1;
  }
}
