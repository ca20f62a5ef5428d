package dev.opflow.evaluate.explore.group;

import dev.opflow.api.table.ColumnType;
import dev.opflow.api.table.Longs;
import dev.opflow.api.table.Spelling;
import dev.opflow.api.view.Wording;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.temporal.ChronoUnit;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.stream.DoubleStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** A stretch of time that people count in, such as 15 minutes or 3 months. */
public record CalendarStep(long amount, ChronoUnit unit) {

  /** 1970 began on a Thursday. */
  private static final LocalDateTime A_MONDAY = LocalDateTime.of(1970, 1, 5, 0, 0);

  private static final LocalDateTime YEAR_ZERO = LocalDateTime.of(0, 1, 1, 0, 0);

  private static final List<CalendarStep> USUAL =
      Stream.of(
              of(ChronoUnit.MICROS, 1, 10, 100),
              of(ChronoUnit.MILLIS, 1, 5, 20, 100),
              of(ChronoUnit.SECONDS, 1, 5, 15, 30),
              of(ChronoUnit.MINUTES, 1, 5, 15, 30),
              of(ChronoUnit.HOURS, 1, 3, 6, 12),
              of(ChronoUnit.DAYS, 1),
              of(ChronoUnit.WEEKS, 1),
              of(ChronoUnit.MONTHS, 1, 3, 6),
              of(ChronoUnit.YEARS, 1))
          .flatMap(steps -> steps)
          .toList();

  private static Stream<CalendarStep> of(ChronoUnit unit, long... amounts) {
    return LongStream.of(amounts).mapToObj(amount -> new CalendarStep(amount, unit));
  }

  /** The usual step that is nearest to a width, in the numbers of that type of column. */
  static CalendarStep near(ColumnType type, double width) {
    double wanted = width > 0 ? width : USUAL.getFirst().width(type);
    double years = wanted / USUAL.getLast().width(type);
    if (years > 1) {
      return new CalendarStep(Ranges.roundNear(years).longValueExact(), ChronoUnit.YEARS);
    }
    return USUAL.stream()
        .filter(step -> step.width(type) >= 1)
        .min(Comparator.comparingDouble(step -> Math.abs(Math.log(step.width(type) / wanted))))
        .orElseThrow();
  }

  /** Its usual length: days for a column of dates, and microseconds for one of timestamps. */
  public double width(ColumnType type) {
    double micros = (double) amount * unit.getDuration().dividedBy(ChronoUnit.MICROS.getDuration());
    return type == ColumnType.DATE ? micros / Longs.MICROS_PER_DAY : micros;
  }

  /** The stretches from the one that holds min to the one that holds max. */
  public Ranges ranges(ColumnType type, double min, double max) {
    LocalDateTime edge = startBefore(time(type, min));
    DoubleStream.Builder at = DoubleStream.builder().add(number(type, edge));
    do {
      edge = edge.plus(amount, unit);
      at.add(number(type, edge));
    } while (number(type, edge) <= max);
    return new Ranges(type, at.build().toArray(), false, false, toString());
  }

  private LocalDateTime startBefore(LocalDateTime time) {
    LocalDateTime origin = unit.compareTo(ChronoUnit.MONTHS) >= 0 ? YEAR_ZERO : A_MONDAY;
    LocalDateTime start =
        origin.plus(Math.floorDiv(unit.between(origin, time), amount) * amount, unit);
    return start.isAfter(time) ? start.minus(amount, unit) : start;
  }

  private static LocalDateTime time(ColumnType type, double number) {
    return type == ColumnType.DATE
        ? LocalDate.ofEpochDay((long) number).atStartOfDay()
        : Spelling.timestamp((long) number);
  }

  private static double number(ColumnType type, LocalDateTime time) {
    return (double)
        (type == ColumnType.DATE ? time.toLocalDate().toEpochDay() : Spelling.micros(time));
  }

  @Override
  public String toString() {
    String noun =
        switch (unit) {
          case MICROS -> "microsecond";
          case MILLIS -> "millisecond";
          default -> unit.toString().toLowerCase(Locale.ROOT).replaceFirst("s$", "");
        };
    return Wording.count(amount, noun);
  }
}
