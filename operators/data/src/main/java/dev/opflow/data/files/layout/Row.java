package dev.opflow.data.files.layout;

import dev.opflow.data.files.cells.Cells;
import dev.opflow.data.files.cells.Inferences;
import dev.opflow.data.files.types.CellKind;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A row near the top or the bottom of a file, up to its last cell that is not blank.
 *
 * @param kinds the kind of each cell, once it has been asked for
 */
record Row(
    long line, boolean isAfterGap, int fields, List<String> texts, @Nullable CellKind[] kinds) {
  private static final Pattern REMARK =
      Pattern.compile(
          "(?is)(#[ #!]|//|```|\\*+ ?[^*\\s].{8}|sep=|(source|notes?|注|备注|来源|数据来源)\\s*[:：]).*|.*[:：]");

  private static final Pattern PROSE = Pattern.compile(" |\\p{IsHan}{5}");

  Row(long line, boolean isAfterGap, int fields, List<String> texts) {
    this(line, isAfterGap, fields, texts, new CellKind[texts.size()]);
  }

  /** Some consecutive rows. */
  static List<Row> of(Cells cells, int from, int to) {
    return IntStream.range(from, to).mapToObj(row -> of(cells, row)).toList();
  }

  private static Row of(Cells cells, int row) {
    List<String> texts = new ArrayList<>();
    for (int column = 0; column < cells.width(row); column++) {
      texts.add(cells.text(row, column));
    }
    while (!texts.isEmpty() && texts.getLast().isEmpty()) {
      texts.removeLast();
    }

    return new Row(cells.line(row), cells.isAfterGap(row), cells.width(row), texts);
  }

  CellKind kind(int column) {
    if (column >= kinds.length) {
      return CellKind.BLANK;
    }
    CellKind kind = kinds[column];
    if (kind == null) {
      kind = CellKind.of(texts.get(column));
      kinds[column] = kind;
    }
    return kind;
  }

  String text(int column) {
    return column < texts.size() ? texts.get(column) : "";
  }

  /** The cells that are not blank. */
  List<String> filled() {
    return texts.stream().filter(text -> !text.isEmpty()).toList();
  }

  /** The position of the first cell that is not blank. */
  int indent() {
    return (int) texts.stream().takeWhile(String::isEmpty).count();
  }

  /** Whether it starts as comments, footnotes and captions do. */
  boolean isRemark() {
    return REMARK.matcher(text(indent())).matches();
  }

  /** Whether a cell holds several words. Chinese puts no spaces between them. */
  boolean hasProse() {
    return texts.stream().anyMatch(text -> PROSE.matcher(text).find());
  }

  /** The row for a message. */
  String quoted() {
    return Inferences.quote(String.join(" ", filled()));
  }
}
