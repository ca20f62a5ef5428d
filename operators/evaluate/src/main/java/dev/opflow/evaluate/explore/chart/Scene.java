package dev.opflow.evaluate.explore.chart;

import dev.opflow.api.Context;
import dev.opflow.api.Port;
import dev.opflow.api.conditions.Comparison;
import dev.opflow.api.conditions.Condition;
import dev.opflow.api.selection.Subject;
import dev.opflow.api.table.Column;
import dev.opflow.api.table.ColumnName;
import dev.opflow.api.table.ColumnType;
import dev.opflow.api.table.Table;
import dev.opflow.api.view.Wording;
import dev.opflow.evaluate.explore.group.Grouper;
import dev.opflow.evaluate.explore.group.Grouping;
import dev.opflow.evaluate.explore.group.Pieces;
import java.util.List;
import java.util.Optional;

/** The rows to draw, and all that drawing them needs. */
final class Scene {
  private final Context context;
  private final Table table;
  private final Subject subject;
  private final Defaults defaults;

  Scene(Context context) {
    this.context = context;
    Table input = context.input(Port.TABLE);
    table = input.withoutAddedRows();
    subject = Subject.input(input.schema());
    defaults = new Defaults(table);
  }

  Context context() {
    return context;
  }

  Table table() {
    return table;
  }

  Defaults defaults() {
    return defaults;
  }

  Optional<Column> column(Optional<ColumnName> chosen) {
    return chosen.map(table.schema()::column);
  }

  List<Column> columns(List<ColumnName> chosen) {
    return chosen.stream().distinct().map(table.schema()::column).toList();
  }

  Grouping colors(Optional<Column> column) {
    return column.map(found -> Grouper.colors(table, found, context)).orElse(Grouping.NONE);
  }

  /** The rows that have a value in each of these columns. */
  Subject subject(List<Column> needed) {
    Subject filled = subject;
    for (Column column : needed) {
      filled =
          Pieces.gaps(table, column) > 0
              ? filled.where(Condition.of(column.name(), Comparison.NOT_MISSING))
              : filled;
    }
    return filled;
  }

  /** Tells of the rows that cannot be drawn because of their cell in that column. */
  void noticeUndrawable(Column column) {
    long infinite = column.type() == ColumnType.NUMBER ? infinite(column) : 0;
    long undrawable = Pieces.gaps(table, column) + infinite;
    if (undrawable > 0) {
      context.notice(
          "The chart leaves out %s where \"%s\" is %s."
              .formatted(
                  Wording.count(undrawable, "row"),
                  column.name(),
                  infinite > 0 ? "empty or infinite" : "empty"));
    }
  }

  private long infinite(Column column) {
    return table.fold(
        batch -> {
          long count = 0;
          for (double number : batch.numbers(column.reference())) {
            count += Double.isInfinite(number) ? 1 : 0;
          }
          return count;
        },
        Long::sum);
  }
}
