package dev.opflow.api.selection;

import dev.opflow.api.ProblemException;
import dev.opflow.api.conditions.Comparison;
import dev.opflow.api.conditions.Condition;
import dev.opflow.api.table.ColumnType;
import dev.opflow.api.table.Spelling;
import java.util.ArrayList;
import java.util.List;
import java.util.NavigableSet;

/**
 * A position is a range of a column's values, from one edge up to but without the next. On a
 * numeric axis, each bar is drawn between its edges.
 *
 * @param edges rising, as {@link Values#numbers} gives values
 * @param openBelow whether the first range also holds all that is smaller
 * @param openAbove whether the last range also holds all that is larger
 * @param empty whether one more position follows, for the empty cells
 */
public record Bins(
    String column,
    ColumnType columnType,
    double[] edges,
    boolean openBelow,
    boolean openAbove,
    boolean empty)
    implements Key {
  @Override
  public List<Condition> conditions(double... positions) {
    int ranges = edges.length - 1;
    NavigableSet<Integer> picked = Positions.among(empty ? ranges + 1 : ranges, positions);
    if (picked.contains(ranges)) {
      if (picked.size() > 1 && picked.size() <= ranges) {
        throw Positions.emptyAmongOthers(column);
      }
      return picked.size() == 1 ? List.of(Condition.of(column, Comparison.MISSING)) : List.of();
    }
    if (picked.last() - picked.first() >= picked.size()) {
      throw new ProblemException(
          "Only neighbouring ranges of \"%s\" can be selected together.".formatted(column));
    }
    List<Condition> limits = new ArrayList<>();
    if (picked.first() > 0 || !openBelow) {
      limits.add(Condition.of(column, Comparison.AT_LEAST, spell(edges[picked.first()])));
    }
    if (picked.last() < ranges - 1 || !openAbove) {
      limits.add(Condition.of(column, Comparison.LESS, spell(edges[picked.last() + 1])));
    }
    return limits.isEmpty() ? List.of(Condition.of(column, Comparison.NOT_MISSING)) : limits;
  }

  private String spell(double edge) {
    return Spelling.ofNumber(columnType, columnType == ColumnType.NUMBER ? edge : Math.ceil(edge));
  }
}
