package dev.opflow.evaluate.explore.group;

import dev.opflow.api.selection.Bins;
import dev.opflow.api.table.Column;
import dev.opflow.api.table.ColumnType;
import dev.opflow.api.table.Spelling;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.Comparator;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/**
 * Ranges of about the same width, each from one edge up to but without the next.
 *
 * @param openBelow whether the first range also takes all that is smaller
 * @param openAbove whether the last range also takes all that is larger
 * @param step the width in words, such as "5" or "3 months"
 */
public record Ranges(
    ColumnType type, double[] at, boolean openBelow, boolean openAbove, String step) {
  private static final int[] ROUND_DIGITS = {1, 2, 5, 10};

  /** About that many ranges from min to max, with edges at round numbers or calendar dates. */
  public static Ranges round(ColumnType type, double min, double max, int count) {
    double width = max / count - min / count;
    if (!type.isNumeric()) {
      return CalendarStep.near(type, width).ranges(type, min, max);
    }
    double finest = Math.max(type == ColumnType.INTEGER ? 1 : 0, 8 * Math.ulp(Math.max(-min, max)));
    BigDecimal step = roundNear(Math.max(finest, width > 0 ? width : 1));
    BigDecimal first = multipleBelow(min, step);
    int ranges = multipleBelow(max, step).subtract(first).intValueExact() + 1;
    // A range that holds one integer is drawn around it.
    double shift = type == ColumnType.INTEGER && step.doubleValue() == 1 ? 0.5 : 0;
    double[] at = new double[ranges + 1];
    for (int edge = 0; edge < at.length; edge++) {
      double exact = first.add(BigDecimal.valueOf(edge)).multiply(step).doubleValue();
      at[edge] = Math.clamp(exact - shift, -Double.MAX_VALUE, Double.MAX_VALUE);
    }
    return new Ranges(type, at, false, false, Spelling.of(step.doubleValue()));
  }

  /** The nearest of 1, 2, 5, 10, 20 and so on, by ratio. */
  static BigDecimal roundNear(double number) {
    int exponent = (int) Math.floor(Math.log10(number));
    return IntStream.of(ROUND_DIGITS)
        .mapToObj(digit -> BigDecimal.valueOf(digit, -exponent))
        .min(Comparator.comparingDouble(round -> Math.abs(Math.log(round.doubleValue() / number))))
        .orElseThrow();
  }

  private static BigDecimal multipleBelow(double number, BigDecimal step) {
    return BigDecimal.valueOf(number).divide(step, 0, RoundingMode.FLOOR);
  }

  /** With an open range added at each end beyond which there are numbers. */
  Ranges reaching(double min, double max) {
    double width = at[1] - at[0];
    boolean below = min < at[0];
    boolean above = max >= at[count()];
    DoubleStream.Builder edges = DoubleStream.builder();
    if (below) {
      edges.add(at[0] - width);
    }
    DoubleStream.of(at).forEach(edges);
    if (above) {
      edges.add(at[count()] + width);
    }
    return new Ranges(type, edges.build().toArray(), below, above, step);
  }

  /** The number of ranges. */
  public int count() {
    return at.length - 1;
  }

  /** The range of each number, or -1 where it is missing or infinite. */
  public int[] rangesOf(double[] numbers) {
    int last = count() - 1;
    double start = at[0];
    double scale = count() / (at[count()] - start);
    int[] ranges = new int[numbers.length];
    for (int row = 0; row < ranges.length; row++) {
      double number = numbers[row];
      // The edges themselves have the last word, as they do in the conditions of a selection.
      int range = Math.max(0, Math.min(last, (int) ((number - start) * scale)));
      while (number < at[range] && range > 0) {
        range--;
      }
      while (number >= at[range + 1] && range < last) {
        range++;
      }
      ranges[row] = Double.isFinite(number) ? range : -1;
    }
    return ranges;
  }

  /** The number at a place that is counted in ranges: 2.5 is the middle of the third. */
  public double numberAt(double place) {
    int range = Math.min(count() - 1, (int) place);
    return at[range] + (place - range) * (at[range + 1] - at[range]);
  }

  /** The middle of each range. */
  public double[] middles() {
    return IntStream.range(0, count()).mapToDouble(range -> numberAt(range + 0.5)).toArray();
  }

  /** Says which rows the ranges of that column stand for. */
  public Bins key(Column column, boolean thenEmpty) {
    return new Bins(column.name(), type, at, openBelow, openAbove, thenEmpty);
  }

  /** A range in words. Those of whole numbers and dates name their first and last value. */
  String label(int range) {
    if (range == 0 && openBelow) {
      return "< " + spell(at[1]);
    }
    String first = spell(at[range]);
    if (range == count() - 1 && openAbove) {
      return "≥ " + first;
    }
    boolean whole = type == ColumnType.INTEGER || type == ColumnType.DATE;
    String last = spell(whole ? at[range + 1] - 1 : at[range + 1]);
    return first.equals(last) ? first : first + " – " + last;
  }

  private String spell(double edge) {
    return Spelling.ofNumber(type, type == ColumnType.NUMBER ? edge : Math.ceil(edge))
        .replace("T00:00:00", "");
  }
}
