package dev.opflow.engine.outcome;

import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import java.util.regex.Pattern;

/** Cells in aligned columns, for a terminal. */
public final class TextTable {
  private static final Pattern CONTROL = Pattern.compile("\\p{Cc}");

  private final int leftAligned;
  private final List<List<String>> rows = new ArrayList<>();

  /** A table whose first so many columns are aligned left, and the others right. */
  public TextTable(int leftAligned) {
    this.leftAligned = leftAligned;
  }

  /** Text from a user's data, in which nothing can act as a command to the terminal. */
  public static String printable(String text) {
    return CONTROL.matcher(text).replaceAll(" ");
  }

  /** Adds a row. */
  public void add(List<String> cells) {
    rows.add(cells.stream().map(TextTable::printable).toList());
  }

  /** The rows, aligned. */
  public List<String> lines() {
    int[] widths = new int[rows.stream().mapToInt(List::size).max().orElse(0)];
    for (List<String> row : rows) {
      for (int column = 0; column < row.size(); column++) {
        widths[column] = Math.max(widths[column], width(row.get(column)));
      }
    }
    return rows.stream().map(row -> line(row, widths)).toList();
  }

  private String line(List<String> row, int[] widths) {
    StringJoiner line = new StringJoiner("  ");
    for (int column = 0; column < row.size(); column++) {
      String cell = row.get(column);
      String padding = " ".repeat(widths[column] - width(cell));
      line.add(column < leftAligned ? cell + padding : padding + cell);
    }
    return line.toString().stripTrailing();
  }

  /** Chinese characters take two cells. */
  private static int width(String text) {
    return text.codePoints().map(character -> Character.isIdeographic(character) ? 2 : 1).sum();
  }
}
