package dev.opflow.data.files.workbook;

import java.time.Duration;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.Locale;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** What a cell's number format makes of its number. A sheet knows dates in no other way. */
enum Appearance {
  NUMBER,
  /** A whole number with zeros before it, as postal codes are shown. */
  CODE,
  DATE,
  TIMESTAMP,
  /** A time of day, or a duration. */
  TIME;

  /** The day that Excel numbers 0. It takes 1900 for a leap year, so this holds from March 1900. */
  static final LocalDate DAY_ZERO = LocalDate.of(1899, 12, 30);

  static final int FIRST_OF_MARCH_1900 = 61;
  static final long MILLIS_PER_DAY = 86_400_000;

  private static final int DAYS_1900_TO_1904 = 1_462;
  private static final int LAST_DAY = 2_958_465;
  private static final Pattern LITERALS =
      Pattern.compile("(?i)\"[^\"]*\"|[\\\\_*].|\\[(?![hms]+])[^]]*]|general|am/pm");

  /** The appearance that a format gives. Those that Excel has built in come without their text. */
  static Appearance of(int id, String format) {
    return switch (id) {
      case 14, 15, 16, 17, 27, 28, 29, 30, 31, 36, 50, 51, 52, 53, 54, 57, 58 -> DATE;
      case 22 -> TIMESTAMP;
      case 18, 19, 20, 21, 32, 33, 34, 35, 45, 46, 47, 55, 56 -> TIME;
      default -> of(format);
    };
  }

  private static Appearance of(String format) {
    String codes = LITERALS.matcher(format).replaceAll("").toLowerCase(Locale.ROOT);
    boolean hasTime = codes.contains("h") || codes.contains("s");
    if (codes.contains("y") || codes.contains("d") || (codes.contains("m") && !hasTime)) {
      return hasTime ? TIMESTAMP : DATE;
    }
    return hasTime ? TIME : format.matches("0{3,}") ? CODE : NUMBER;
  }

  /** The text that stands for a number of this appearance, or null if it is just a number. */
  @Nullable String spell(String digits, String format, boolean startsIn1904) {
    if (this == NUMBER) {
      return null;
    } else if (this == CODE) {
      boolean isPadded =
          digits.length() < format.length() && digits.chars().allMatch(Character::isDigit);
      return isPadded ? format.substring(digits.length()) + digits : null;
    }
    double days = Double.parseDouble(digits);
    if (days < 0 || days >= LAST_DAY + 1) {
      return null;
    }
    // A day number is too coarse for less than milliseconds.
    Duration time = Duration.ofMillis(Math.round(days * MILLIS_PER_DAY));
    if (this == TIME && (days < 366 || format.contains("["))) {
      String seconds =
          String.format(
              Locale.ROOT,
              "%02d:%02d:%02d",
              time.toHours(),
              time.toMinutesPart(),
              time.toSecondsPart());
      return time.toMillisPart() == 0
          ? seconds
          : seconds + String.format(Locale.ROOT, ".%03d", time.toMillisPart());
    }
    int shift = startsIn1904 ? DAYS_1900_TO_1904 : days < FIRST_OF_MARCH_1900 - 1 ? 1 : 0;
    LocalDateTime moment = DAY_ZERO.plusDays(shift).atStartOfDay().plus(time);
    boolean isDay = this == DATE && time.toMillis() % MILLIS_PER_DAY == 0;
    return isDay ? moment.toLocalDate().toString() : moment.toString();
  }
}
