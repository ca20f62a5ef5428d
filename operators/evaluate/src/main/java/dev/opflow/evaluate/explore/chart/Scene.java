package dev.opflow.evaluate.explore.chart;

import dev.opflow.api.Context;
import dev.opflow.api.Port;
import dev.opflow.api.conditions.Comparison;
import dev.opflow.api.conditions.Condition;
import dev.opflow.api.selection.Subject;
import dev.opflow.api.table.Batch;
import dev.opflow.api.table.Column;
import dev.opflow.api.table.ColumnName;
import dev.opflow.api.table.ColumnType;
import dev.opflow.api.table.Table;
import dev.opflow.api.view.Wording;
import dev.opflow.evaluate.explore.group.Grouper;
import dev.opflow.evaluate.explore.group.Grouping;
import dev.opflow.evaluate.explore.group.Pieces;
import java.util.BitSet;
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
    noticeUndrawable(List.of(column));
  }

  /** Tells of the rows that lack a finite number or a date in any of these columns. */
  void noticeUndrawable(List<Column> columns) {
    List<Column> infinite = columns.stream().filter(this::hasInfinite).toList();
    List<Column> faulty =
        columns.stream()
            .distinct()
            .filter(column -> infinite.contains(column) || Pieces.gaps(table, column) > 0)
            .toList();
    if (!faulty.isEmpty()) {
      context.notice(
          "The chart leaves out %s where \"%s\" is %s."
              .formatted(
                  Wording.count(table.fold(batch -> undrawable(batch, faulty), Long::sum), "row"),
                  String.join("\" or \"", faulty.stream().map(Column::name).toList()),
                  infinite.isEmpty() ? "empty" : "empty or infinite"));
    }
  }

  private boolean hasInfinite(Column column) {
    return column.type() == ColumnType.NUMBER
        && table.fold(batch -> hasInfinite(batch.numbers(column.reference())), Boolean::logicalOr);
  }

  private static boolean hasInfinite(double[] numbers) {
    for (double number : numbers) {
      if (Double.isInfinite(number)) {
        return true;
      }
    }
    return false;
  }

  private static long undrawable(Batch batch, List<Column> columns) {
    BitSet rows = new BitSet(batch.rowCount());
    for (Column column : columns) {
      double[] numbers = batch.numbers(column.reference());
      for (int row = 0; row < numbers.length; row++) {
        if (!Double.isFinite(numbers[row])) {
          rows.set(row);
        }
      }
    }
    return rows.cardinality();
  }
}
