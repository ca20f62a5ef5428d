package dev.opflow.data.columns;

import dev.opflow.api.settings.Label;
import dev.opflow.api.table.ColumnType;
import dev.opflow.api.table.Longs;
import dev.opflow.data.shape.Cells;
import java.time.DayOfWeek;
import java.time.LocalDate;
import java.time.temporal.IsoFields;
import java.util.Arrays;
import java.util.Locale;

/** Something to read off a date or a timestamp. */
public enum DatePart {
  YEAR,
  QUARTER,
  MONTH,
  @Label("Week of the year (ISO)")
  WEEK,
  @Label("Day of the month")
  DAY,
  @Label("Day of the week (Monday is 1)")
  WEEKDAY,
  @Label("Day of the year")
  DAY_OF_YEAR,
  @Label("Saturday or Sunday")
  WEEKEND,
  HOUR,
  MINUTE,
  SECOND;

  private static final long MICROS_PER_SECOND = 1_000_000;

  boolean needsTime() {
    return this == HOUR || this == MINUTE || this == SECOND;
  }

  /** How the name of its column ends. */
  String suffix() {
    return "_" + name().toLowerCase(Locale.ROOT);
  }

  Longs of(Longs cells) {
    long[] parts = needsTime() ? ofTimes(cells.longs()) : ofDays(Cells.days(cells).longs());
    return new Longs(this == WEEKEND ? ColumnType.BOOLEAN : ColumnType.INTEGER, parts);
  }

  private long[] ofTimes(long[] micros) {
    long[] parts = new long[micros.length];
    for (int row = 0; row < parts.length; row++) {
      long seconds = Math.floorMod(micros[row], Longs.MICROS_PER_DAY) / MICROS_PER_SECOND;
      long part = this == HOUR ? seconds / 3600 : this == MINUTE ? seconds / 60 % 60 : seconds % 60;
      parts[row] = micros[row] == Longs.MISSING ? Longs.MISSING : part;
    }
    return parts;
  }

  /**
   * Days repeat, so the latest answer is remembered for each day of any stretch of eleven years.
   */
  private long[] ofDays(long[] days) {
    int slots = Integer.highestOneBit(Math.clamp(days.length, 1, 1 << 12));
    long[] knownDays = new long[slots];
    long[] knownParts = new long[slots];
    Arrays.fill(knownDays, Longs.MISSING);
    Arrays.fill(knownParts, Longs.MISSING);
    long[] parts = new long[days.length];
    for (int row = 0; row < parts.length; row++) {
      long day = days[row];
      int slot = (int) day & (slots - 1);
      if (knownDays[slot] != day) {
        knownDays[slot] = day;
        knownParts[slot] = day == Longs.MISSING ? Longs.MISSING : of(LocalDate.ofEpochDay(day));
      }
      parts[row] = knownParts[slot];
    }
    return parts;
  }

  private long of(LocalDate date) {
    return switch (this) {
      case YEAR -> date.getYear();
      case QUARTER -> date.get(IsoFields.QUARTER_OF_YEAR);
      case MONTH -> date.getMonthValue();
      case WEEK -> date.get(IsoFields.WEEK_OF_WEEK_BASED_YEAR);
      case DAY -> date.getDayOfMonth();
      case WEEKDAY -> date.getDayOfWeek().getValue();
      case DAY_OF_YEAR -> date.getDayOfYear();
      case WEEKEND -> date.getDayOfWeek().compareTo(DayOfWeek.FRIDAY) > 0 ? 1 : 0;
      case HOUR, MINUTE, SECOND -> throw new IllegalStateException("a date has no time");
    };
  }
}
