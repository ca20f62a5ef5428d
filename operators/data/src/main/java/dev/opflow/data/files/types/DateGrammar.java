package dev.opflow.data.files.types;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.time.DayOfWeek;
import java.time.LocalDate;
import java.time.Month;
import java.time.Year;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Set;

/**
 * Reads the day at the start of a cell: 2024-01-31, 31/01/24, 31 Jan 2024, 2024年1月31日 and so on.
 */
final class DateGrammar {
  /** What {@link #read} gives for a text that is no day. */
  static final long NO_DAY = Long.MIN_VALUE;

  /** Two digits stand for a year from this one on, as in POSIX. */
  private static final int EARLIEST_SHORT_YEAR = 1969;

  private static final byte[] YEAR_SIGN = "年".getBytes(UTF_8);
  private static final byte[] MONTH_SIGN = "月".getBytes(UTF_8);
  private static final byte[] DAY_SIGN = "日".getBytes(UTF_8);
  private static final Set<String> ORDINALS = Set.of("st", "nd", "rd", "th");
  private static final Map<String, Integer> MONTHS = byName(Month.values());
  private static final Map<String, Integer> WEEKDAYS = byName(DayOfWeek.values());

  private final Letters letters;
  private final Convention order;
  private final boolean isStated;
  private boolean guessedCentury;

  DateGrammar(Letters letters, Convention order, boolean isStated) {
    this.letters = letters;
    this.order = order;
    this.isStated = isStated;
  }

  /** Whether some year so far had only two digits. */
  boolean guessedCentury() {
    return guessedCentury;
  }

  /** The day since 1970. */
  long read() {
    if (letters.isAtLetter()) {
      String word = letters.word();
      letters.skipAny(" ,.-");
      return WEEKDAYS.containsKey(word) && !letters.isOver()
          ? readAfterWeekday()
          : afterMonth(word);
    }
    return readFromNumber();
  }

  private long readAfterWeekday() {
    if (!letters.isAtLetter()) {
      return readFromNumber();
    }
    String month = letters.word();
    letters.skipAny(" ,.-");
    return afterMonth(month);
  }

  private long readFromNumber() {
    int first = letters.number();
    int firstDigits = letters.digits();
    if (firstDigits == 4) {
      return afterYear(first);
    } else if (firstDigits == 8 && isStated) {
      return day(first / 10_000, first / 100 % 100, first % 100);
    } else if (firstDigits != 1 && firstDigits != 2) {
      return NO_DAY;
    }
    int separator = letters.peek();
    if (letters.isAtLetter() ? !ORDINALS.contains(letters.word()) : !isSeparator(separator)) {
      return NO_DAY;
    }
    letters.skipAny(" ./-");
    if (letters.isAtLetter()) {
      int month = MONTHS.getOrDefault(letters.word(), 0);
      letters.skipAny(" ,./-");
      return day(year(), month, first);
    }
    return afterSmallNumber(first, firstDigits, separator);
  }

  private long afterYear(int year) {
    if (letters.skip(YEAR_SIGN)) {
      int month = letters.number();
      int day = letters.skip(MONTH_SIGN) ? letters.number() : 0;
      return letters.skip(DAY_SIGN) ? day(year, month, day) : NO_DAY;
    }
    int separator = letters.peek();
    if (separator == ' ' || !isSeparator(separator) || !letters.skip(separator)) {
      return NO_DAY;
    }
    int month = letters.isAtLetter() ? MONTHS.getOrDefault(letters.word(), 0) : smallNumber();
    return letters.skip(separator) ? day(year, month, smallNumber()) : NO_DAY;
  }

  private long afterMonth(String name) {
    int day = smallNumber();
    if (letters.isAtLetter() && !ORDINALS.contains(letters.word())) {
      return NO_DAY;
    }
    return letters.skipAny(" ,-") ? day(year(), MONTHS.getOrDefault(name, 0), day) : NO_DAY;
  }

  /** Three numbers, of which the first two have at most two digits. */
  private long afterSmallNumber(int first, int firstDigits, int separator) {
    int second = smallNumber();
    boolean isPadded = firstDigits == 2 && letters.digits() == 2;
    if (separator == ' ' || !letters.skip(separator)) {
      return NO_DAY;
    }
    if (order == Convention.YEAR_FIRST) {
      return firstDigits == 2 ? day(fullYear(first), second, smallNumber()) : NO_DAY;
    }
    int year = year();
    // 1.2.10 is more likely a version, and 23-07-04 may as well start with its year.
    boolean isDoubtful =
        letters.digits() == 2 && (separator == '-' || (separator == '.' && !isPadded));
    if (isDoubtful && !isStated) {
      return NO_DAY;
    }
    // Where dates are written with dots, the day comes first.
    boolean isDayFirst = order == Convention.DAY_FIRST || separator == '.' || first == second;
    if (order == Convention.MONTH_FIRST) {
      return day(year, first, second);
    }
    return isDayFirst ? day(year, second, first) : NO_DAY;
  }

  private int smallNumber() {
    int number = letters.number();
    return letters.digits() <= 2 ? number : Letters.NO_NUMBER;
  }

  private int year() {
    int year = letters.number();
    return switch (letters.digits()) {
      case 4 -> year;
      case 2 -> fullYear(year);
      default -> Letters.NO_NUMBER;
    };
  }

  private int fullYear(int lastDigits) {
    guessedCentury = true;
    return EARLIEST_SHORT_YEAR + Math.floorMod(lastDigits - EARLIEST_SHORT_YEAR, 100);
  }

  private static boolean isSeparator(int letter) {
    return letter == '-' || letter == '/' || letter == '.' || letter == ' ';
  }

  private static long day(int year, int month, int day) {
    boolean exists =
        year >= 1
            && month >= 1
            && month <= 12
            && day >= 1
            && day <= Month.of(month).length(Year.isLeap(year));
    return exists ? LocalDate.of(year, month, day).toEpochDay() : NO_DAY;
  }

  /** Numbers from 1 by English name, in full or cut to three or four letters. */
  private static Map<String, Integer> byName(Enum<?>[] constants) {
    Map<String, Integer> numbers = new HashMap<>();
    for (int i = 0; i < constants.length; i++) {
      String name = constants[i].name().toLowerCase(Locale.ROOT);
      for (int length : new int[] {3, Math.min(4, name.length()), name.length()}) {
        numbers.put(name.substring(0, length), i + 1);
      }
    }
    return Map.copyOf(numbers);
  }
}
