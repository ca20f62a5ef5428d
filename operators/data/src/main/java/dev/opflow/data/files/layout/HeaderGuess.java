package dev.opflow.data.files.layout;

import dev.opflow.data.files.types.CellKind;
import java.util.Arrays;
import java.util.List;
import java.util.OptionalInt;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/** Tells which of a file's first rows names the columns. */
final class HeaderGuess {
  private static final int FIRST_YEAR = 1800;
  private static final int LAST_YEAR = 2200;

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
      return header;
    }
    return first(row -> body.isData(rows.get(row)) || !body.isTitle(rows.get(row))).orElse(0);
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
    int lead = body.names(below) - body.names(above);
    boolean isApart = above.isRemark() || (below.isAfterGap() && !isDoubleSpaced(lower));
    return lead > 0
        ? below.filled().size() > above.filled().size()
            || isApart
            || 2 * body.names(above) <= body.width()
        : lead == 0 && isApart;
  }

  private boolean isDoubleSpaced(int row) {
    return row + 1 < rows.size() && rows.get(row + 1).isAfterGap();
  }

  private boolean isData(int row) {
    return body.isData(rows.get(row))
        && !(countsUp(rows.get(row)) && row + 1 < rows.size() && !countsUp(rows.get(row + 1)));
  }

  /** Whether a row's numbers are years, or rise by equal steps, as the names of columns may. */
  private boolean countsUp(Row row) {
    List<String> numbers =
        IntStream.range(0, row.texts().size())
            .filter(column -> row.kind(column) == CellKind.NUMBER)
            .mapToObj(row::text)
            .toList();
    if (numbers.size() < 2 || !numbers.stream().allMatch(text -> text.matches("\\d{1,9}"))) {
      return false;
    }
    int[] values = numbers.stream().mapToInt(Integer::parseInt).toArray();
    int step = values[1] - values[0];
    boolean areYears =
        Arrays.stream(values).allMatch(value -> value >= FIRST_YEAR && value <= LAST_YEAR);
    boolean isEven =
        step != 0
            && IntStream.range(1, values.length).allMatch(i -> values[i] - values[i - 1] == step);
    return isEven
        && (areYears
            ? Math.abs(step) <= 10
            : step > 0
                && (body.strangers(row) > 0
                    || values.length >= 5
                    || (values[0] == 0
                        && step == 1
                        && values.length >= 3
                        && isOverFractions(row))));
  }

  /** Whether the rows below hold decimals, so that whole numbers above them stand out. */
  private boolean isOverFractions(Row header) {
    return rows.stream()
        .filter(row -> row.line() > header.line())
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
