package dev.opflow.data.columns;

import dev.opflow.api.onnx.Element;
import dev.opflow.api.onnx.OnnxRows;
import dev.opflow.api.onnx.Tensor;
import dev.opflow.api.table.ColumnType;
import dev.opflow.api.table.Longs;
import java.util.HashMap;
import java.util.Map;

/** The calendar in ONNX operators. Doubles hold whole days exactly, and carry NaN along. */
final class OnnxDates {
  /** From 1 March of the year 0, after which each leap day ends a year, to 1970. */
  private static final int DAYS_BEFORE_1970 = 719_468;

  private static final int DAYS_OF_400_YEARS = 146_097;
  private static final int DAYS_FROM_MARCH_TO_JANUARY = 306;

  private OnnxDates() {}

  static Map<String, Tensor> of(DateParts.Extracted step, OnnxRows rows) {
    Map<String, Tensor> added = new HashMap<>();
    for (DatePart part : step.parts()) {
      added.put(
          step.column().name() + part.suffix(),
          of(part, rows.cells(step.column()), rows.type(step.column())));
    }
    return added;
  }

  static Tensor days(Tensor cells, ColumnType type) {
    return type == ColumnType.DATE ? cells : quotient(cells, (double) Longs.MICROS_PER_DAY);
  }

  private static Tensor of(DatePart part, Tensor cells, ColumnType type) {
    Tensor days = days(cells, type);
    Tensor seconds = quotient(remainder(cells, (double) Longs.MICROS_PER_DAY), 1e6);
    Tensor weekday = remainder(days.plus(3), 7).plus(1);
    MarchDate date = MarchDate.of(days);
    return switch (part) {
      case YEAR -> date.calendarYear();
      case QUARTER -> quotient(date.calendarMonth().plus(2), 3);
      case MONTH -> date.calendarMonth();
      // A week belongs to the year of its Thursday.
      case WEEK -> quotient(dayOfYear(days.minus(weekday).plus(4)).plus(6), 7);
      case DAY -> date.day().minus(quotient(date.month().times(153).plus(2), 5)).plus(1);
      case WEEKDAY -> weekday;
      case DAY_OF_YEAR -> dayOfYear(days);
      case WEEKEND -> quotient(weekday, 6);
      case HOUR -> quotient(seconds, 3600);
      case MINUTE -> remainder(quotient(seconds, 60), 60);
      case SECOND -> remainder(seconds, 60);
    };
  }

  private static Tensor dayOfYear(Tensor days) {
    Tensor newYear =
        daysBefore(MarchDate.of(days).calendarYear().minus(1)).plus(DAYS_FROM_MARCH_TO_JANUARY);
    return days.plus(DAYS_BEFORE_1970 + 1).minus(newYear);
  }

  /** The days from the first of March of the year 0 to that of another year. */
  private static Tensor daysBefore(Tensor year) {
    return year.times(365)
        .plus(quotient(year, 4))
        .minus(quotient(year, 100))
        .plus(quotient(year, 400));
  }

  private static Tensor quotient(Tensor whole, double divisor) {
    return whole.over(divisor).apply("Floor");
  }

  private static Tensor remainder(Tensor whole, double divisor) {
    return whole.minus(quotient(whole, divisor).times(divisor));
  }

  /** A year that starts in March, and a day of it from 0. Every five months have 153 days. */
  private record MarchDate(Tensor year, Tensor day) {
    static MarchDate of(Tensor daysSince1970) {
      Tensor days = daysSince1970.plus(DAYS_BEFORE_1970);
      // By the mean length of a year; this is the right one, or the next.
      Tensor guess = quotient(days.plus(2).times(400), DAYS_OF_400_YEARS);
      Tensor year = guess.minus(days.test("Less", daysBefore(guess)).as(Element.DOUBLE));
      return new MarchDate(year, days.minus(daysBefore(year)));
    }

    Tensor month() {
      return quotient(day.times(5).plus(2), 153);
    }

    Tensor calendarMonth() {
      return remainder(month().plus(2), 12).plus(1);
    }

    Tensor calendarYear() {
      return year.plus(quotient(month(), 10));
    }
  }
}
