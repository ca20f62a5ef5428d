package dev.opflow.api.view;

import static java.util.stream.Collectors.joining;

import dev.opflow.api.table.Spelling;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.List;
import java.util.Locale;

/** Puts names and figures into notices and views. */
public final class Wording {
  private static final int MAX_NAMES = 5;
  private static final int MAX_LETTERS = 80;
  private static final MathContext SHOWN_DIGITS = new MathContext(6);

  private Wording() {}

  /** The first few names in quotes, and the number of the others. */
  public static String some(List<String> names) {
    String first =
        names.stream().limit(MAX_NAMES).map(name -> '"' + brief(name) + '"').collect(joining(", "));
    return names.size() > MAX_NAMES
        ? "%s and %d more".formatted(first, names.size() - MAX_NAMES)
        : first;
  }

  /** A text, cut short if it is too long to show. */
  public static String brief(String text) {
    return text.codePointCount(0, text.length()) <= MAX_LETTERS
        ? text
        : text.substring(0, text.offsetByCodePoints(0, MAX_LETTERS - 1)) + "…";
  }

  /** A count with its noun, as in "1 row" and "1,200 rows". */
  public static String count(long count, String noun) {
    return String.format(Locale.ROOT, "%,d %s%s", count, noun, count == 1 ? "" : "s");
  }

  /** A number rounded for reading. NaN gives no text. */
  public static String number(double value) {
    if (Double.isNaN(value)) {
      return "";
    }
    boolean needsNoRounding = Double.isInfinite(value) || value == Math.rint(value);
    return Spelling.of(
        needsNoRounding ? value : new BigDecimal(value).round(SHOWN_DIGITS).doubleValue());
  }
}
