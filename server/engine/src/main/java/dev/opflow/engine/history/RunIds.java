package dev.opflow.engine.history;

import java.time.DateTimeException;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoUnit;
import java.util.HexFormat;
import java.util.Locale;
import java.util.concurrent.ThreadLocalRandom;
import java.util.regex.Pattern;

/** Ids such as {@code 20270104-093012-045113-7f3a}: the time in UTC, so that they sort by it. */
final class RunIds {
  /** What every id matches. */
  static final Pattern SHAPE = Pattern.compile("\\d{8}-\\d{6}-\\d{6}-\\p{XDigit}{4}");

  static final int LENGTH = 27;

  private static final DateTimeFormatter TIME =
      DateTimeFormatter.ofPattern("uuuuMMdd-HHmmss-SSSSSS", Locale.ROOT).withZone(ZoneOffset.UTC);

  private static Instant latest = Instant.EPOCH;

  private RunIds() {}

  /** An id above every earlier one of this process. Its random end keeps processes apart. */
  static synchronized String next() {
    Instant now = Instant.now().truncatedTo(ChronoUnit.MICROS);
    latest = now.isAfter(latest) ? now : latest.plus(1, ChronoUnit.MICROS);
    short random = (short) ThreadLocalRandom.current().nextInt();
    return TIME.format(latest) + "-" + HexFormat.of().toHexDigits(random);
  }

  /** When an id was made, to the millisecond. One that holds no possible time counts as ancient. */
  static Instant timeOf(String id) {
    try {
      return TIME.parse(id.substring(0, id.lastIndexOf('-')), Instant::from)
          .truncatedTo(ChronoUnit.MILLIS);
    } catch (DateTimeException _) {
      return Instant.EPOCH;
    }
  }
}
