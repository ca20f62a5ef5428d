package dev.opflow.data.files.layout;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** A header of several rows, in which the upper ones name groups of columns. */
final class StackedHeader {
  private static final Pattern YEAR = Pattern.compile("(19|20)\\d\\d");

  private StackedHeader() {}

  /** Whether it takes both of two neighbouring rows to give each column a name of its own. */
  static boolean isNeeded(Row upper, Row lower, Body body) {
    if (lower.isAfterGap() || !body.isAllWords(lower) || !namesGroups(upper)) {
      return false;
    }
    // One repeated name may be an accident, above a row of data with words such as "absent".
    boolean lacksKey = upper.indent() < lower.indent();
    List<String> joined = join(List.of(upper, lower)).filled();
    return groups(upper, lower) >= (lacksKey ? 1 : 2)
        && new HashSet<>(joined).size() == joined.size()
        && Math.max(distinct(upper), distinct(lower)) < joined.size();
  }

  /** How many names of the upper row reach over several cells of the lower. */
  static int groups(Row upper, Row lower) {
    Set<String> groups = new HashSet<>();
    String name = "";
    for (int column = 0; column < lower.texts().size(); column++) {
      String text = upper.text(column);
      if (!text.isEmpty() && !text.equals(name)) {
        name = text;
      } else if (!name.isEmpty() && !lower.text(column).isEmpty()) {
        groups.add(name);
      }
    }
    return groups.size();
  }

  /** The rows as one. A merged cell is saved once, so a group reaches right until the next. */
  static Row join(List<Row> rows) {
    Row last = rows.getLast();
    if (rows.size() == 1) {
      return last;
    }
    List<String> names = new ArrayList<>();
    List<String> parts = new ArrayList<>(Collections.nCopies(rows.size(), ""));
    int width = rows.stream().mapToInt(row -> row.texts().size()).max().orElseThrow();
    for (int column = 0; column < width; column++) {
      boolean isInGroup = !last.text(column).isEmpty();
      for (int level = 0; level < rows.size(); level++) {
        String text = rows.get(level).text(column);
        isInGroup &= text.isEmpty();
        if (!isInGroup) {
          parts.set(level, text);
        }
      }
      names.add(
          String.join(" ", parts.stream().filter(part -> !part.isEmpty()).distinct().toList()));
    }
    int fields = rows.stream().mapToInt(Row::fields).max().orElseThrow();
    return new Row(rows.getFirst().line(), false, fields, names);
  }

  private static boolean namesGroups(Row row) {
    return row.filled().size() > 1
        && !row.isRemark()
        && IntStream.range(0, row.texts().size())
            .noneMatch(
                column -> row.kind(column).isValue() && !YEAR.matcher(row.text(column)).matches());
  }

  private static int distinct(Row row) {
    return new HashSet<>(row.filled()).size();
  }
}
