package dev.opflow.data.files.layout;

import dev.opflow.data.files.types.CellKind;
import java.util.Arrays;
import java.util.IntSummaryStatistics;
import java.util.List;
import java.util.OptionalInt;
import java.util.function.IntPredicate;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Tells which of a file's first rows names the columns. */
final class HeaderGuess {
  private static final int FIRST_YEAR = 1800;
  private static final int LAST_YEAR = 2200;
  private static final Pattern WHOLE = Pattern.compile("\\d{1,9}");

  private final List<Row> rows;
  private final Body body;

  HeaderGuess(List<Row> rows, Body body) {
    this.rows = rows;
    this.body = body;
  }

  /** The position of the table's first row, be that its header or data. */
  int start() {
    int firstData = firstData();
    int header = -1;
    for (int row = 0; row < firstData; row++) {
      if (mayBeHeader(row) && (header < 0 || isBetter(row, header))) {
        header = row;
      }
    }
    if (header >= 0) {
      return header > 0 && isStacked(header - 1) ? header - 1 : header;
    }
    return first(row -> body.isData(rows.get(row)) || !body.isTitle(rows.get(row))).orElse(0);
  }

  /** Whether a row and the next name the columns together. */
  boolean isStacked(int row) {
    return row + 1 < rows.size()
        && StackedHeader.isNeeded(rows.get(row), rows.get(row + 1), body)
        && !sharesWordsWithData(row + 1);
  }

  /** Whether the table's first row names the columns. */
  boolean isHeader(int row) {
    return body.hasValues() ? !isData(row) : !recursBelow(row);
  }

  private int firstData() {
    if (!body.hasValues()) {
      return first(row -> !body.isSparse(rows.get(row)) && !rows.get(row).isRemark()).orElse(0) + 1;
    }
    // Details such as "Rows:, 150" above a table hold values too.
    return first(
            row ->
                isData(row)
                    && !body.isSparse(rows.get(row))
                    && !rows.get(row).isRemark()
                    && !isAboveHeader(row))
        .orElseGet(() -> first(this::isData).orElse(1));
  }

  /** Whether a narrow row is followed, after an empty line, by a wider row of names. */
  private boolean isAboveHeader(int row) {
    return rows.get(row).filled().size() == 2
        && IntStream.range(row + 1, Math.min(rows.size() - 1, row + 10))
            .filter(below -> rows.get(below).isAfterGap())
            .limit(1)
            .anyMatch(
                below -> !isData(below) && isData(below + 1) && body.names(rows.get(below)) > 2)
        && IntStream.range(0, row).allMatch(above -> rows.get(above).filled().size() <= 2);
  }

  private boolean mayBeHeader(int row) {
    return !body.isTitle(rows.get(row)) && !(body.hasValues() && isData(row));
  }

  /** In doubt the upper row wins, since then no row is left out. */
  private boolean isBetter(int lower, int upper) {
    Row above = rows.get(upper);
    Row below = rows.get(lower);
    boolean isApart = above.isRemark() || (below.isAfterGap() && !isDoubleSpaced(lower));
    int lead = body.names(below) - body.names(above);
    if (lead <= 0) {
      return lead == 0 && isApart;
    }
    boolean namesGroups =
        2 * body.names(above) <= body.width()
            || (StackedHeader.groups(above, below) > 1 && body.isAllWords(below));
    boolean isFuller =
        below.filled().size() > above.filled().size() && !isHeaderWithGaps(upper, lower);
    return isApart || ((namesGroups || isFuller) && !sharesWordsWithData(lower));
  }

  /** Notes may fill most of a row too, but then thinner rows follow before the table does. */
  private boolean isHeaderWithGaps(int upper, int lower) {
    return body.isNamedWithGaps(rows.get(upper))
        && rows.subList(upper + 1, lower).stream().noneMatch(body::isSparse);
  }

  private boolean sharesWordsWithData(int row) {
    return body.sharesWords(rows.get(row), rows.subList(row + 1, rows.size()));
  }

  private boolean isDoubleSpaced(int row) {
    return row + 1 < rows.size() && rows.get(row + 1).isAfterGap();
  }

  private boolean isData(int row) {
    return body.isData(rows.get(row))
        && !(hasNumbersForNames(row) && row + 1 < rows.size() && !hasNumbersForNames(row + 1));
  }

  /** Whether a row's numbers are years in order, or count up by equal steps. */
  private boolean hasNumbersForNames(int position) {
    Row row = rows.get(position);
    List<String> texts =
        IntStream.range(0, row.texts().size())
            .filter(column -> row.kind(column) == CellKind.NUMBER)
            .mapToObj(row::text)
            .toList();
    if (texts.isEmpty() || !texts.stream().allMatch(text -> WHOLE.matcher(text).matches())) {
      return false;
    }
    int[] numbers = texts.stream().mapToInt(Integer::parseInt).toArray();
    IntSummaryStatistics steps =
        IntStream.range(1, numbers.length)
            .map(i -> numbers[i] - numbers[i - 1])
            .summaryStatistics();
    boolean hasName = body.strangers(row) > 0;
    if (Arrays.stream(numbers).allMatch(number -> number >= FIRST_YEAR && number <= LAST_YEAR)) {
      return numbers.length == 1 ? hasName : steps.getMin() > 0 || steps.getMax() < 0;
    }
    boolean countsUp = steps.getMin() > 0 && steps.getMin() == steps.getMax();
    boolean numbersColumns = numbers[0] == 0 && numbers.length >= 3 && isOverDecimals(position);
    return countsUp && (hasName || numbers.length >= 5 || numbersColumns);
  }

  /** Whether the rows below hold decimals, so that whole numbers above them stand out. */
  private boolean isOverDecimals(int position) {
    return rows.stream()
        .skip(position + 1L)
        .allMatch(row -> row.texts().stream().anyMatch(text -> text.contains(".")));
  }

  /** In a table of words, a name does not come again in its own column, and a category does. */
  private boolean recursBelow(int row) {
    Row first = rows.get(row);
    List<Row> below =
        rows.stream().skip(row + 1L).filter(other -> !other.texts().equals(first.texts())).toList();
    long recurring =
        IntStream.range(0, first.texts().size())
            .filter(column -> !first.text(column).isEmpty())
            .filter(
                column ->
                    below.stream().anyMatch(other -> other.text(column).equals(first.text(column))))
            .count();
    return recurring >= 2 && 2 * recurring >= first.filled().size();
  }

  private OptionalInt first(IntPredicate test) {
    return IntStream.range(0, rows.size()).filter(test).findFirst();
  }
}
