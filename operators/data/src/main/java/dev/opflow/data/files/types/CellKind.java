package dev.opflow.data.files.types;

/** What one cell looks like, taken by itself. */
public enum CellKind {
  BLANK,
  /** A word for a missing value, such as NA. */
  MARKER,
  NUMBER,
  DATE,
  BOOLEAN,
  WORD;

  private static final int LONGEST_VALUE = 48;

  /** The kind of a tidy text. */
  public static CellKind of(String text) {
    if (text.isEmpty()) {
      return BLANK;
    } else if (text.length() > LONGEST_VALUE) {
      return WORD;
    } else if (MissingWords.isMarker(text)) {
      return MARKER;
    } else if (!hasDigit(text)) {
      return new BooleanScanner(false).scan(text) ? BOOLEAN : WORD;
    } else if (fits(text, Reading.NUMBER_POINT) || fits(text, Reading.NUMBER_COMMA)) {
      return NUMBER;
    }
    boolean isDate =
        fits(text, Reading.TIMESTAMP_DAY_FIRST) || fits(text, Reading.TIMESTAMP_MONTH_FIRST);
    return isDate ? DATE : WORD;
  }

  /** Whether the cell is a number, a date or a truth value. */
  public boolean isValue() {
    return this == NUMBER || this == DATE || this == BOOLEAN;
  }

  /** Whether the cell is blank or says that its value is missing. */
  public boolean isMissing() {
    return this == BLANK || this == MARKER;
  }

  static boolean hasDigit(String text) {
    for (int i = 0; i < text.length(); i++) {
      if (Character.isDigit(text.charAt(i))) {
        return true;
      }
    }
    return false;
  }

  private static boolean fits(String text, Reading reading) {
    return reading.scanner(Leeway.STATED).scan(text);
  }
}
