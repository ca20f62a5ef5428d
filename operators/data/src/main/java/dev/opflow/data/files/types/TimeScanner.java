package dev.opflow.data.files.types;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.opflow.api.table.ColumnType;
import java.time.LocalDate;
import java.util.regex.Pattern;

/** Reads dates and timestamps. A time with an offset is moved to UTC. */
final class TimeScanner extends CellScanner {
  private static final long NO_TIME = Long.MIN_VALUE;
  private static final long SECOND = 1_000_000;
  private static final long MINUTE = 60 * SECOND;
  private static final long HOUR = 60 * MINUTE;
  private static final long DAY = 24 * HOUR;
  private static final int NANO_DIGITS = 9;

  /** Spreadsheets count days from here, and their dates from 1927 to 2173 have five digits. */
  private static final long SERIAL_EPOCH = LocalDate.of(1899, 12, 30).toEpochDay();

  private static final Pattern SERIAL = Pattern.compile("[1-9]\\d{4}(\\.\\d+)?");

  private final boolean wantsDate;
  private final boolean isStated;
  private final Letters letters = new Letters();
  private final DateGrammar dates;

  TimeScanner(ColumnType type, Convention order, boolean isStated) {
    this.wantsDate = type == ColumnType.DATE;
    this.isStated = isStated;
    this.dates = new DateGrammar(letters, order, isStated);
  }

  @Override
  boolean scan(byte[] bytes, int start, int end, boolean isExact) {
    letters.reset(bytes, start, end);
    long day = dates.read();
    if (day == DateGrammar.NO_DAY) {
      return isStated && scanSerial(new String(bytes, start, end - start, UTF_8));
    }
    tookLiberty |= dates.guessedCentury();
    if (letters.isOver()) {
      return take(day * DAY);
    }
    long time = wantsDate && !isStated ? NO_TIME : time();
    return time != NO_TIME && letters.isOver() && take(day * DAY + time);
  }

  private boolean take(long micros) {
    whole = wantsDate ? Math.floorDiv(micros, DAY) : micros;
    return !wantsDate || micros % DAY == 0;
  }

  private boolean scanSerial(String text) {
    if (!SERIAL.matcher(text).matches()) {
      return false;
    }
    tookLiberty = true;
    long millis = Math.round(Double.parseDouble(text) * (double) (DAY / 1_000));
    return take(SERIAL_EPOCH * DAY + 1_000 * millis);
  }

  /** The microseconds since midnight in UTC. */
  private long time() {
    if (!letters.skip('T') && !letters.skipAny(" ,")) {
      return NO_TIME;
    }
    int hour = letters.number();
    int minute = letters.skip(':') ? twoDigits() : Letters.NO_NUMBER;
    int second = letters.skip(':') ? twoDigits() : 0;
    long fraction = letters.skip('.') || letters.skip(',') ? fraction() : 0;
    letters.skipAny(" ");
    String word = letters.word();
    if (word.equals("am") || word.equals("pm")) {
      hour = hour < 1 || hour > 12 ? Letters.NO_NUMBER : hour % 12 + (word.equals("pm") ? 12 : 0);
      letters.skipAny(" ");
      word = letters.word();
    }
    boolean isZone = word.isEmpty() || word.equals("z") || word.equals("utc") || word.equals("gmt");
    long offset = isZone ? offset() : NO_TIME;
    if (hour < 0 || hour > 23 || minute < 0 || second < 0 || fraction < 0 || offset == NO_TIME) {
      return NO_TIME;
    }
    tookLiberty |= offset != 0;
    return hour * HOUR + minute * MINUTE + second * SECOND + fraction - offset;
  }

  /** Minutes or seconds. */
  private int twoDigits() {
    int number = letters.number();
    return letters.digits() == 2 && number < 60 ? number : Letters.NO_NUMBER;
  }

  private long fraction() {
    long nanos = letters.number();
    for (int digits = letters.digits(); digits < NANO_DIGITS; digits++) {
      nanos *= 10;
    }
    tookLiberty |= nanos % 1_000 != 0;
    return nanos / 1_000;
  }

  private long offset() {
    int sign = letters.skip('-') ? -1 : letters.skip('+') ? 1 : 0;
    if (sign == 0) {
      return 0;
    }
    int number = letters.number();
    boolean isJoined = letters.digits() == 4;
    int hours = isJoined ? number / 100 : number;
    int minutes = isJoined ? number % 100 : letters.skip(':') ? twoDigits() : 0;
    boolean exists = hours >= 0 && hours <= 14 && minutes >= 0 && minutes < 60;
    return exists ? sign * (hours * HOUR + minutes * MINUTE) : NO_TIME;
  }
}
