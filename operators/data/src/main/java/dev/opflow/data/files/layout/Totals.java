package dev.opflow.data.files.layout;

import dev.opflow.data.files.cells.Cells;
import dev.opflow.data.files.cells.Cursor;
import dev.opflow.data.files.types.CellKind;
import dev.opflow.data.files.types.ColumnSum;
import java.io.IOException;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * The last rows of a table that start with a word such as "Total" or "Average". These are also a
 * firm's name and a grade, so the word alone proves nothing.
 */
final class Totals {
  private static final Pattern SUM =
      Pattern.compile(
          "(?iu)((grand )?(total[es]?|totaal)|sum(me)?|gesamt|итого|[合总總][计計])\\s?[:：]?");
  private static final Pattern MEAN = Pattern.compile("(?i)(average|mean|平均值?)\\s?[:：]?");

  /** Fewer cells may give a figure by chance. */
  private static final int CONVINCING_CELLS = 8;

  /** A table has a few such rows at most, and each that is tried costs a walk through the file. */
  private static final int MOST_ROWS = 4;

  private final List<Row> rows;
  private final long firstDataLine;
  private final HeadedRows.Origin origin;

  /** How far a row's figures show that it is computed from the others. */
  private enum Verdict {
    CONTRADICTED,
    POSSIBLE,
    PROVEN
  }

  /** The totals among the last rows of a table. */
  Totals(List<Row> rows, long firstDataLine, HeadedRows.Origin origin) {
    this.rows = rows;
    this.firstDataLine = firstDataLine;
    this.origin = origin;
  }

  /** The position from which all rows start with such a word. */
  int firstLabelled() {
    int start = rows.size();
    while (start > Math.max(1, rows.size() - MOST_ROWS) && isLabelled(rows.get(start - 1))) {
      start--;
    }
    return start;
  }

  /** The position from which the rows are shown to sum up the others, or else the end. */
  int firstProven() throws IOException {
    for (int start = firstLabelled(); start < rows.size(); start++) {
      if (areProven(rows.subList(start, rows.size()), rows.subList(0, start))) {
        return start;
      }
    }
    return rows.size();
  }

  private boolean areProven(List<Row> totals, List<Row> above) throws IOException {
    if (above.size() < 2 || isCategory(totals.getFirst(), above)) {
      return false;
    } else if (totals.stream().allMatch(total -> standsAmongValues(total, above))) {
      return true;
    }
    int width = totals.stream().mapToInt(total -> total.texts().size()).max().orElseThrow();
    List<ColumnSum> sums = IntStream.range(0, width).mapToObj(ColumnSum::new).toList();
    List<ColumnSum> needed =
        IntStream.range(0, width)
            .filter(column -> totals.stream().anyMatch(total -> isNumber(total, column)))
            .mapToObj(sums::get)
            .toList();
    addUp(needed, above.getLast().line());
    List<Verdict> verdicts = totals.stream().map(total -> judge(total, sums)).toList();
    return verdicts.contains(Verdict.PROVEN) && !verdicts.contains(Verdict.CONTRADICTED);
  }

  private void addUp(List<ColumnSum> sums, long lastLine) throws IOException {
    try (Cursor<Cells> all = origin.open()) {
      for (Cells cells; (cells = all.next()) != null && cells.line(0) <= lastLine; ) {
        Cells data = cells.between(firstDataLine, lastLine);
        sums.forEach(sum -> sum.add(data));
      }
    }
  }

  /** A total may hold ratios beside its sums. A mean is like any cell, so it proves less. */
  private static Verdict judge(Row total, List<ColumnSum> sums) {
    boolean isSum = SUM.matcher(label(total)).matches();
    LongSummaryStatistics cells =
        IntStream.range(0, sums.size())
            .filter(column -> isNumber(total, column) && !isZero(total.text(column)))
            .mapToLong(
                column ->
                    isSum
                        ? sums.get(column).cellsWithSum(total.text(column))
                        : sums.get(column).cellsWithMean(total.text(column)))
            .summaryStatistics();
    if (cells.getMax() < 2) {
      return Verdict.CONTRADICTED;
    }
    boolean isAllExplained = cells.getMin() > 0 && !hasOtherWords(total);
    boolean isProven =
        isSum
            ? isAllExplained || cells.getMax() >= CONVINCING_CELLS
            : isAllExplained && cells.getMin() >= CONVINCING_CELLS;
    return isProven ? Verdict.PROVEN : Verdict.POSSIBLE;
  }

  private static boolean isCategory(Row total, List<Row> above) {
    return above.stream().anyMatch(row -> label(row).equals(label(total)));
  }

  /** Whether the word stands in a column of numbers or dates, where it can be no name. */
  private static boolean standsAmongValues(Row total, List<Row> above) {
    List<CellKind> kinds = above.stream().map(row -> row.kind(total.indent())).toList();
    return !kinds.contains(CellKind.WORD)
        && kinds.stream().anyMatch(CellKind::isValue)
        && !hasOtherWords(total);
  }

  private static boolean hasOtherWords(Row total) {
    return IntStream.range(total.indent() + 1, total.texts().size())
        .filter(column -> total.kind(column) == CellKind.WORD)
        .anyMatch(column -> total.text(column).codePoints().anyMatch(Character::isLetter));
  }

  private static boolean isZero(String number) {
    return number.chars().noneMatch(digit -> Character.digit(digit, 10) > 0);
  }

  private static boolean isNumber(Row row, int column) {
    return row.kind(column) == CellKind.NUMBER;
  }

  private static boolean isLabelled(Row row) {
    return SUM.matcher(label(row)).matches() || MEAN.matcher(label(row)).matches();
  }

  private static String label(Row row) {
    return row.text(row.indent());
  }
}
