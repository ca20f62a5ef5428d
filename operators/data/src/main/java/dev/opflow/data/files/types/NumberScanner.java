package dev.opflow.data.files.types;

import static java.nio.charset.StandardCharsets.UTF_8;

import ch.randelshofer.fastdoubleparser.JavaDoubleParser;
import dev.opflow.api.table.ColumnType;
import dev.opflow.api.table.Longs;
import dev.opflow.data.files.cells.Cells;
import dev.opflow.data.files.cells.Words;
import java.math.BigDecimal;

/** Reads integers and numbers. A code such as 007 is neither, unless the user has set the type. */
final class NumberScanner extends CellScanner {
  /** The most bytes that a number is expected to have. */
  static final int LONGEST = 400;

  private static final int EXACT_DIGITS = 15;
  private static final int LONG_DIGITS = 18;

  private static final int NO_MARK = 256;
  private static final double[] POWERS_OF_TEN = {
    1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15
  };

  private final boolean wantsInteger;
  private final Convention convention;
  private final Leeway leeway;
  private final int mark;

  NumberScanner(ColumnType type, Convention convention, Leeway leeway) {
    this.wantsInteger = type == ColumnType.INTEGER;
    this.convention = convention;
    this.leeway = leeway;
    this.mark =
        switch (convention) {
          case POINT -> '.';
          case COMMA -> ',';
          default -> NO_MARK;
        };
  }

  @Override
  boolean scan(byte[] bytes, int start, int end, boolean isExact) {
    int decimalMark = isExact ? '.' : mark;
    return scanShort(bytes, start, end, decimalMark)
        || scanPlain(bytes, start, end, decimalMark)
        || (end - start <= LONGEST
            && scanOrnate(new String(bytes, start, end - start, UTF_8), isExact));
  }

  @Override
  int scanRun(Cells cells, int column, int firstRow, double[] numbers, long[] longs) {
    if (cells.hasExact() && mark != '.') {
      return firstRow;
    }
    byte[] bytes = cells.bytes();
    int row = firstRow;
    for (; row < cells.rowCount(); row++) {
      int cell = cells.cell(row, column);
      int start = cells.start(cell);
      if (start == cells.end(cell) || !scanShort(bytes, start, cells.end(cell), mark)) {
        break;
      } else if (wantsInteger) {
        longs[row] = whole;
      } else {
        numbers[row] = number;
      }
    }
    return row;
  }

  /**
   * The quickest way, for a minus and up to eight digits and marks. It has no loop to mispredict.
   */
  private boolean scanShort(byte[] bytes, int start, int end, int decimalMark) {
    int sign = bytes[start] == '-' ? 1 : 0;
    int first = start + sign;
    int length = end - first;
    if (length < 1 || length > Long.BYTES || first + Long.BYTES > bytes.length) {
      return false;
    }
    long word = Words.padded(Words.at(bytes, first), length);
    int markAt =
        wantsInteger || decimalMark == NO_MARK
            ? Long.BYTES
            : Words.first(Words.matches(word, decimalMark));
    boolean hasMark = markAt < Long.BYTES;
    int decimals = hasMark ? Long.BYTES - 1 - markAt : 0;
    int wholeDigits = hasMark ? length - decimals - 1 : length;
    int digits = Words.number(hasMark ? Words.without(word, markAt) : word);
    whole = (1L - 2L * sign) * digits;
    number = (1.0 - 2 * sign) * digits / POWERS_OF_TEN[decimals];
    // Without a zero before them, n digits are at least 10^(n-1).
    double least = wholeDigits == 1 ? 0 : POWERS_OF_TEN[Math.max(0, wholeDigits + decimals - 1)];
    return wholeDigits > 0 && digits >= least;
  }

  /** The quick way, for a minus, digits, a decimal mark and an exponent. */
  private boolean scanPlain(byte[] bytes, int start, int end, int decimalMark) {
    boolean isNegative = bytes[start] == '-';
    int first = isNegative ? start + 1 : start;
    int markAt = -1;
    long digits = 0;
    int at = first;
    for (; at < end; at++) {
      int digit = bytes[at] - '0';
      if (digit >= 0 && digit <= 9) {
        digits = 10 * digits + digit;
      } else if (bytes[at] == decimalMark && markAt < 0) {
        markAt = at;
      } else {
        break;
      }
    }
    int wholeDigits = (markAt < 0 ? at : markAt) - first;
    if (wholeDigits == 0 || (wholeDigits > 1 && bytes[first] == '0')) {
      return false;
    }
    if (wantsInteger) {
      whole = isNegative ? -digits : digits;
      return at == end && markAt < 0 && wholeDigits <= LONG_DIGITS;
    }
    int decimals = markAt < 0 ? 0 : at - markAt - 1;
    if (at == end && wholeDigits + decimals <= EXACT_DIGITS) {
      // Both are exact as doubles, so their quotient is correctly rounded.
      number = (isNegative ? -(double) digits : (double) digits) / POWERS_OF_TEN[decimals];
      return true;
    }
    if (markAt < 0 || decimalMark != '.' || (at < end && !isExponent(bytes, at, end))) {
      return false;
    }
    number = JavaDoubleParser.parseDouble(bytes, start, end - start);
    return Double.isFinite(number);
  }

  private static boolean isExponent(byte[] bytes, int start, int end) {
    int at = start + 1;
    if (at < end && (bytes[at] == '-' || bytes[at] == '+')) {
      at++;
    }
    boolean fits = (bytes[start] == 'e' || bytes[start] == 'E') && at < end;
    for (; fits && at < end; at++) {
      fits = bytes[at] >= '0' && bytes[at] <= '9';
    }
    return fits;
  }

  private boolean scanOrnate(String text, boolean isExact) {
    OrnateNumber ornate = OrnateNumber.of(text, isExact ? Convention.POINT : convention, leeway);
    if (ornate == null || !(wantsInteger ? takeInteger(ornate) : takeNumber(ornate))) {
      return false;
    }
    tookLiberty |= ornate.isNotable();
    return true;
  }

  private boolean takeInteger(OrnateNumber ornate) {
    if (ornate.isInfinite() || !(ornate.isWhole() || leeway.isStated())) {
      return false;
    }
    try {
      whole =
          ornate.isWhole()
              ? Long.parseLong(ornate.plain())
              : new BigDecimal(ornate.plain()).longValueExact();
      return whole != Longs.MISSING;
    } catch (ArithmeticException | NumberFormatException _) {
      return false;
    }
  }

  private boolean takeNumber(OrnateNumber ornate) {
    number = JavaDoubleParser.parseDouble(ornate.plain());
    if (Double.isInfinite(number)) {
      return ornate.isInfinite();
    }
    boolean mayLoseDigits = ornate.isWhole() && Math.abs(number) >= 0x1p53;
    return !mayLoseDigits || leeway.isStated();
  }
}
