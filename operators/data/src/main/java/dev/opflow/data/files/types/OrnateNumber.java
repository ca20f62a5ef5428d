package dev.opflow.data.files.types;

import static java.util.Objects.requireNonNullElse;

import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A number as people write it: with thousands separators, a currency or percent sign, brackets for
 * a minus, or full-width digits.
 *
 * @param plain the same number as a program writes it
 * @param isWhole whether it has no decimal mark, exponent or percent sign
 * @param isNotable whether more than its form changes, so that the user should hear of it
 */
record OrnateNumber(String plain, boolean isWhole, boolean isNotable) {
  private static final int FULL_WIDTH_OFFSET = '０' - '0';
  private static final int PHONE_DIGITS = 8;
  private static final Pattern INFINITY = Pattern.compile("(?i)[-+]?(inf(inity)?|∞)");
  private static final Pattern NEUTRAL = grammar(" '", "(?!)");
  private static final Pattern POINT = grammar(", '", "\\.");
  private static final Pattern COMMA = grammar(". '", ",");

  /** The number that a text spells, or null. */
  static @Nullable OrnateNumber of(String cell, Convention convention, Leeway leeway) {
    String text = inAscii(cell);
    Pattern grammar =
        switch (convention) {
          case POINT -> POINT;
          case COMMA -> COMMA;
          default -> NEUTRAL;
        };
    Matcher parts = grammar.matcher(text);
    // Most words fail at once, which spares them the grammar.
    if (!text.isEmpty() && !Character.isLetter(text.charAt(0)) && parts.matches()) {
      return of(parts, leeway);
    }
    return INFINITY.matcher(text).matches()
        ? new OrnateNumber(text.startsWith("-") ? "-Infinity" : "Infinity", false, false)
        : null;
  }

  boolean isInfinite() {
    return plain.endsWith("Infinity");
  }

  private static @Nullable OrnateNumber of(Matcher parts, Leeway leeway) {
    String group = part(parts, "group");
    String digits =
        group.isEmpty() ? part(parts, "whole") : part(parts, "whole").replace(group, "");
    String fraction = part(parts, "fraction");
    String exponent = part(parts, "exponent");
    String unit = part(parts, "before") + part(parts, "after");
    String close = part(parts, "close");
    String signs = part(parts, "open") + part(parts, "sign") + part(parts, "inner") + close;
    boolean isPercent = unit.equals("%");
    boolean isWhole = parts.group("fraction") == null && exponent.isEmpty() && !isPercent;
    if ((digits.isEmpty() && fraction.isEmpty())
        || unit.length() > 1
        || !Set.of("", "+", "-", "()").contains(signs)) {
      return null;
    }
    boolean isCode =
        (digits.length() > 1 && digits.startsWith("0"))
            || (isWhole && signs.equals("+") && digits.length() >= PHONE_DIGITS)
            || (isWhole
                && !close.isEmpty()
                && (group + unit).isEmpty()
                && !leeway.hasMarkedAmounts());
    boolean isOtherCurrency = !unit.isEmpty() && !isPercent && !unit.equals(leeway.currency());
    if ((isCode || isOtherCurrency) && !leeway.isStated()) {
      return null;
    }
    String plain = (signs.isEmpty() || signs.equals("+") ? "" : "-") + digits;
    if (!isWhole) {
      int power = (exponent.isEmpty() ? 0 : Integer.parseInt(exponent)) - (isPercent ? 2 : 0);
      plain += "." + fraction + "e" + power;
    }
    return new OrnateNumber(plain, isWhole, !(group + unit + close).isEmpty());
  }

  private static String part(Matcher parts, String name) {
    return requireNonNullElse(parts.group(name), "");
  }

  /** Groups have three digits, or two before the last as in India. */
  private static Pattern grammar(String groupSigns, String mark) {
    return Pattern.compile(
        """
        (?<open>\\()? (?<sign>[-+])? (?:(?<before>\\p{Sc})[\\x20]*(?<inner>[-(])?)?
        (?<whole>[1-9]\\d{0,2}(?<group>[%s])(?:(?:\\d{3}\\k<group>)*|(?<=,)(?:\\d{2},)+)\\d{3}|\\d*)
        (?:%s(?<fraction>\\d*))? (?:[eE](?<exponent>[-+]?\\d{1,4}))?
        (?:\\x20?(?<after>[\\p{Sc}%%]))? (?<close>[-)])?
        """
            .formatted(groupSigns.replace(" ", "\\x20"), mark),
        Pattern.COMMENTS);
  }

  private static String inAscii(String text) {
    char[] letters = text.toCharArray();
    for (int i = 0; i < letters.length; i++) {
      char letter = letters[i];
      letters[i] =
          switch (letter) {
            case '\u00A0', '\u2009', '\u202F', '\u3000' -> ' ';
            case '−' -> '-';
            case '’' -> '\'';
            default ->
                letter >= '！' && letter <= '～' ? (char) (letter - FULL_WIDTH_OFFSET) : letter;
          };
    }
    return new String(letters).trim();
  }
}
