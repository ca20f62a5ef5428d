package dev.opflow.ship.drift;

import dev.opflow.api.model.Distribution;
import dev.opflow.api.table.ColumnType;
import dev.opflow.api.table.Spelling;
import dev.opflow.api.view.Wording;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** A category or a range of values, with its number of training rows and of new rows. */
record Bin(String name, long before, long now) {
  private static final int TENTHS = 10;
  private static final double COMMON_SHARE = 0.02;
  private static final int COMMON_ROWS = 5;

  /**
   * Joins the fine bins of two distributions into ones that are large enough to compare. Empty
   * cells have one of their own.
   */
  static List<Bin> of(Distribution before, Distribution now) {
    List<Bin> bins =
        new ArrayList<>(
            before.type() == ColumnType.TEXT ? categories(before, now) : ranges(before, now));
    bins.add(new Bin("(empty)", before.missing(), now.missing()));
    bins.removeIf(bin -> bin.before + bin.now == 0);
    return bins;
  }

  /** The categories that are common in either, and then all others. */
  private static List<Bin> categories(Distribution before, Distribution now) {
    List<Bin> bins = new ArrayList<>();
    long otherBefore = 0;
    long otherNow = 0;
    for (int index = 0; index < before.counts().length; index++) {
      long earlier = before.counts()[index];
      long later = now.counts()[index];
      boolean isCommon =
          earlier >= COMMON_SHARE * before.rows()
              || later >= Math.max(COMMON_ROWS, COMMON_SHARE * now.rows());
      if (isCommon && index < before.categories().size()) {
        bins.add(new Bin(before.categories().get(index), earlier, later));
      } else {
        otherBefore += earlier;
        otherNow += later;
      }
    }
    bins.add(new Bin("(other)", otherBefore, otherNow));
    return bins;
  }

  /** The tenths of the training rows. A value that fills a tenth by itself stands alone. */
  private static List<Bin> ranges(Distribution before, Distribution now) {
    long[] counts = before.counts();
    long filled = Math.max(1, before.rows() - before.missing());
    List<Bin> bins = new ArrayList<>();
    long passed = 0;
    int first = 0;
    for (int last = 0; last < counts.length; last++) {
      // Rounding leaves an edge a little to either side of its tenth.
      long tenthBefore = (passed + filled / 100) * TENTHS / filled;
      passed += counts[last];
      long tenth = (passed + filled / 100) * TENTHS / filled;
      boolean ends =
          last == counts.length - 1
              || (tenth > tenthBefore && tenth < TENTHS)
              || Math.max(counts[last], counts[last + 1]) * TENTHS >= filled;
      if (ends) {
        bins.add(
            new Bin(
                range(before, first, last),
                sum(counts, first, last),
                sum(now.counts(), first, last)));
        first = last + 1;
      }
    }
    return bins;
  }

  private static String range(Distribution bins, int first, int last) {
    double[] edges = bins.edges();
    if (edges.length == 0) {
      return "(other)";
    } else if (last == 0) {
      return "< " + spell(bins, edges[1]);
    } else if (last == edges.length) {
      return first == 0 ? "(other)" : "> " + spell(bins, edges[Math.max(1, first - 1)]);
    }
    boolean isOneValue =
        first == last && (first == 1 || isNextWhole(bins, edges[last - 1], edges[last]));
    if (isOneValue) {
      return spell(bins, edges[last]);
    }
    return first <= 1
        ? "≤ " + spell(bins, edges[last])
        : spell(bins, edges[first - 1]) + " – " + spell(bins, edges[last]);
  }

  private static boolean isNextWhole(Distribution bins, double lower, double upper) {
    return bins.type() != ColumnType.NUMBER && upper - lower <= 1;
  }

  private static String spell(Distribution bins, double edge) {
    return bins.type().isNumeric() ? Wording.number(edge) : Spelling.ofNumber(bins.type(), edge);
  }

  private static long sum(long[] counts, int first, int last) {
    return Arrays.stream(counts, first, last + 1).sum();
  }
}
