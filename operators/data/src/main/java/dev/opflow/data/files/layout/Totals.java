package dev.opflow.data.files.layout;

import dev.opflow.api.table.ColumnType;
import dev.opflow.data.files.types.CellKind;
import dev.opflow.data.files.types.StatedCells;
import dev.opflow.data.files.types.TypeOptions.Decimal;
import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The last rows of a table that start with a word such as "Total", which is also a firm's name. */
final class Totals {
  private static final Pattern LABEL =
      Pattern.compile(
          "(?iu)((grand )?(total[es]?|totaal)|sum(me)?|gesamt|итого|[合总總][计計]|average|mean|平均值?)\\s?[:：]?");

  /** Cells are often saved rounded, and then do not add up exactly. */
  private static final double TOLERANCE = 0.005;

  private final List<Row> above;
  private final List<Row> labelled;
  private final boolean isWholeTable;

  /** The totals among some last rows, which may be all rows of the table. */
  Totals(List<Row> rows, boolean isWholeTable) {
    int start = rows.size();
    while (start > 1 && isLabelled(rows.get(start - 1))) {
      start--;
    }
    this.above = rows.subList(0, start);
    this.labelled = rows.subList(start, rows.size());
    this.isWholeTable = isWholeTable;
  }

  /** The rows with such a word. */
  List<Row> rows() {
    return labelled;
  }

  /**
   * Whether they are shown to sum up the others. A word that also stands higher up is a category.
   */
  boolean areProven() {
    return above.size() > 1
        && above.stream().noneMatch(Totals::isLabelled)
        && labelled.stream().anyMatch(row -> standsAmongValues(row) || sumsUp(row));
  }

  private static boolean isLabelled(Row row) {
    return LABEL.matcher(row.text(row.indent())).matches();
  }

  private boolean standsAmongValues(Row total) {
    List<CellKind> kinds = above.stream().map(row -> row.kind(total.indent())).toList();
    return !kinds.contains(CellKind.WORD) && kinds.stream().anyMatch(CellKind::isValue);
  }

  private boolean sumsUp(Row total) {
    return IntStream.range(0, total.texts().size())
        .filter(column -> total.kind(column) == CellKind.NUMBER)
        .anyMatch(
            column -> Stream.of(Decimal.values()).anyMatch(mark -> sumsUp(total, column, mark)));
  }

  private boolean sumsUp(Row total, int column, Decimal mark) {
    double stated = numbers(List.of(total), column, mark).getSum();
    DoubleSummaryStatistics cells = numbers(above, column, mark);
    if (cells.getCount() < 2 || cells.getSum() == 0 || cells.getMax() == stated) {
      return false;
    }
    // Of a long table only the end is at hand, and no row of data outweighs so many others.
    return isWholeTable
        ? isNear(stated, cells.getSum()) || (!isSum(total) && isNear(stated, cells.getAverage()))
        : cells.getMin() >= 0 && stated >= cells.getSum();
  }

  private static boolean isSum(Row total) {
    return !total.text(total.indent()).matches("(?i)(average|mean|平均).*");
  }

  private static boolean isNear(double stated, double computed) {
    return Math.abs(stated - computed) <= TOLERANCE * Math.abs(computed);
  }

  private static DoubleSummaryStatistics numbers(List<Row> rows, int column, Decimal mark) {
    List<String> texts = rows.stream().map(row -> row.text(column)).toList();
    double[] numbers =
        StatedCells.read(texts, ColumnType.NUMBER, Optional.of(mark), Optional.empty()).numbers();
    return Arrays.stream(numbers).filter(Double::isFinite).summaryStatistics();
  }
}
