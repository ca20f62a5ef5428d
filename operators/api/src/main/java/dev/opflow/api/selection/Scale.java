package dev.opflow.api.selection;

import dev.opflow.api.conditions.Comparison;
import dev.opflow.api.conditions.Condition;
import dev.opflow.api.table.Column;
import dev.opflow.api.table.ColumnType;
import dev.opflow.api.table.Spelling;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.stream.DoubleStream;

/** A position is a value of the column, as {@link Values#numbers} gives it. */
public record Scale(String column, ColumnType columnType) implements Key {
  /** A hand is no steadier than a thousandth of the stretch, and round ends read better. */
  private static final int DIGITS = 3;

  /** Microseconds are rounded to whole seconds at most, since minutes are not decimal. */
  private static final int SECONDS = -6;

  /** The scale of a column that does not hold text. */
  public static Scale of(Column column) {
    return new Scale(column.name(), column.type());
  }

  @Override
  public List<Condition> conditions(double... positions) {
    DoubleSummaryStatistics ends = DoubleStream.of(positions).summaryStatistics();
    double span = ends.getMax() / 2 - ends.getMin() / 2;
    if (!Double.isFinite(span)) {
      throw Positions.absent();
    }
    if (span == 0) {
      return List.of(Condition.of(column, Comparison.EQUALS, spell(ends.getMin())));
    }
    double from = round(ends.getMin(), span, RoundingMode.FLOOR);
    double to = round(ends.getMax(), span, RoundingMode.CEILING);
    if (columnType != ColumnType.NUMBER) {
      from = Math.ceil(from);
      to = Math.floor(to);
    }
    return from <= to
        ? List.of(Condition.between(column, spell(from), spell(to)))
        : List.of(
            Condition.of(column, Comparison.GREATER, spell(to)),
            Condition.of(column, Comparison.LESS, spell(from)));
  }

  private double round(double end, double span, RoundingMode outwards) {
    // On a logarithmic axis, an end near 0 matters however long the stretch is.
    double size = end == 0 ? span : Math.min(span, Math.abs(end));
    int decimals = DIGITS - 1 - (int) Math.floor(Math.log10(size));
    int coarsest = columnType == ColumnType.TIMESTAMP ? SECONDS : 0;
    return BigDecimal.valueOf(end).setScale(Math.max(coarsest, decimals), outwards).doubleValue();
  }

  private String spell(double position) {
    return Spelling.ofNumber(columnType, position);
  }
}
