package dev.opflow.data.files.layout;

import dev.opflow.data.files.types.CellKind;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** What the data rows of a table look like, judged from the first rows of its file. */
final class Body {
  private static final Pattern UNIT =
      Pattern.compile(
          "[(\\[].*[)\\]]|[-%\\p{Sc}]|[^\\d/]{1,4}/[^\\d/]{1,3}\\d?|\\D{0,3}[°²³]\\D?"
              + "|[kMGcmµn]?(m|g|s|l|L|Hz|Pa|W|Wh|V|A|N|J|bar|mol)|h|min|K|t|ft|in|lb|mph|ppm|rpm|pcs|EUR|USD|CNY|元");

  /** For each column: the kind of value that it holds, or {@link CellKind#WORD}. */
  private final List<CellKind> kinds;

  private final int indent;
  private final int width;

  Body(List<Row> rows) {
    int extent = rows.stream().mapToInt(row -> row.texts().size()).max().orElse(0);
    List<Row> lower = rows.subList(rows.size() / 2, rows.size());
    this.kinds = IntStream.range(0, extent).mapToObj(column -> kindOf(rows, column)).toList();
    this.indent = lower.stream().mapToInt(Row::indent).min().orElse(0);
    this.width = lower.stream().mapToInt(row -> row.texts().size()).max().orElse(0) - indent;
  }

  /** The number of columns. */
  int width() {
    return width;
  }

  /** Whether some column holds numbers, dates or truth values, which set data apart from names. */
  boolean hasValues() {
    return kinds.stream().anyMatch(CellKind::isValue);
  }

  /** The number of cells that hold the kind of value that their column has. */
  int values(Row row) {
    return count(column -> kinds.get(column).isValue() && row.kind(column) == kinds.get(column));
  }

  /** The number of cells that hold something else in a column of values. */
  int strangers(Row row) {
    return count(
        column ->
            kinds.get(column).isValue()
                && row.kind(column) != kinds.get(column)
                && !row.kind(column).isMissing());
  }

  /** Whether the row holds values where the others do, or else marks them all as missing. */
  boolean isData(Row row) {
    int marked =
        count(column -> kinds.get(column).isValue() && row.kind(column) == CellKind.MARKER);
    return values(row) + marked > 0 && values(row) + marked >= strangers(row);
  }

  /** Whether the row fills at most half of the table's width, as a title or a note does. */
  boolean isSparse(Row row) {
    return width > 1
        && (2 * row.filled().size() <= width || (row.isRemark() && row.filled().size() < width));
  }

  /** Whether the row is one text at the left of a wider table. */
  boolean isTitle(Row row) {
    boolean namesAllButAnIndex = width == 2 && row.indent() == indent + 1;
    return (width > 1 && row.filled().size() == 1 && !namesAllButAnIndex)
        || (row.isRemark() && row.filled().size() < width);
  }

  /** How many columns the row would name. A table's index column often has no name. */
  int names(Row row) {
    return new HashSet<>(row.filled()).size() + (row.indent() == indent + 1 ? 1 : 0);
  }

  /** Whether different words reach to the last column and leave few blank, as no title's do. */
  boolean isNamedWithGaps(Row row) {
    List<String> names = row.filled();
    return row.texts().size() >= indent + width
        && 4 * names.size() >= 3 * width
        && new HashSet<>(names).size() == names.size()
        && IntStream.range(0, row.texts().size()).noneMatch(column -> row.kind(column).isValue());
  }

  /** Whether the row gives units such as kg to the columns of values, and nothing to the others. */
  boolean isUnits(Row row) {
    IntPredicate isUnitOfWords =
        column -> !kinds.get(column).isValue() && !row.text(column).matches("-?|[(\\[].*");
    return values(row) == 0
        && strangers(row) > 0
        && row.filled().stream().allMatch(text -> UNIT.matcher(text).matches())
        && count(isUnitOfWords) == 0;
  }

  /** Whether the row has words, and not all the same, wherever the others have values. */
  boolean isAllWords(Row row) {
    return values(row) == 0
        && strangers(row) == count(column -> kinds.get(column).isValue())
        && wordsAmongValues(row) > 1;
  }

  /** Whether a word such as "absent" stands in a column of values both in this row and another. */
  boolean sharesWords(Row row, List<Row> others) {
    return others.stream()
        .filter(other -> !other.texts().equals(row.texts()))
        .anyMatch(
            other ->
                count(
                        column ->
                            isWordAmongValues(row, column)
                                && row.text(column).equals(other.text(column)))
                    > 0);
  }

  private boolean isWordAmongValues(Row row, int column) {
    return kinds.get(column).isValue() && row.kind(column) == CellKind.WORD;
  }

  private long wordsAmongValues(Row row) {
    return IntStream.range(0, kinds.size())
        .filter(column -> isWordAmongValues(row, column))
        .mapToObj(row::text)
        .distinct()
        .count();
  }

  private int count(IntPredicate test) {
    return (int) IntStream.range(0, kinds.size()).filter(test).count();
  }

  /** A column holds values if they prevail from the first of them on, and are no rarity. */
  private static CellKind kindOf(List<Row> rows, int column) {
    List<CellKind> cells =
        rows.stream().map(row -> row.kind(column)).filter(kind -> !kind.isMissing()).toList();
    CellKind best = CellKind.WORD;
    int most = 0;
    for (CellKind kind : List.of(CellKind.NUMBER, CellKind.DATE, CellKind.BOOLEAN)) {
      int count = Collections.frequency(cells, kind);
      boolean prevails = 2 * count > cells.size() - cells.indexOf(kind);
      if (count > most && prevails && (count >= 3 || 3 * count >= cells.size())) {
        best = kind;
        most = count;
      }
    }
    return best;
  }
}
