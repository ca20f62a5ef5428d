package dev.opflow.api.conditions;

import dev.opflow.api.ProblemException;
import dev.opflow.api.table.ColumnType;
import dev.opflow.api.table.Keys;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Set;

/** The {@link Keys} that pass a condition on a column that does not hold text. */
final class Intervals {
  private static final long LEAST = Keys.MISSING + 1;

  private final long[] lows;

  /** The greatest key of the intervals so far, since a day may hold a later interval's moment. */
  private final long[] highs;

  private Intervals(List<Interval> intervals) {
    List<Interval> sorted =
        intervals.stream()
            .map(interval -> new Interval(Math.max(LEAST, interval.low()), interval.high()))
            .filter(interval -> interval.low() <= interval.high())
            .sorted(Comparator.comparingLong(Interval::low))
            .toList();
    lows = sorted.stream().mapToLong(Interval::low).toArray();
    highs = sorted.stream().mapToLong(Interval::high).toArray();
    for (int index = 1; index < highs.length; index++) {
      highs[index] = Math.max(highs[index], highs[index - 1]);
    }
  }

  static Intervals of(Condition condition, ColumnType type) {
    Comparison test = condition.test().plain();
    if (Set.of(Comparison.CONTAINS, Comparison.STARTS_WITH, Comparison.ENDS_WITH).contains(test)) {
      throw new ProblemException(
          "This test looks inside text, and \"%s\" is of the type %s. Choose another test, or convert the column to text."
              .formatted(condition.column(), type));
    }
    List<Interval> operands =
        condition.operands().stream()
            .map(text -> Interval.of(text, condition.column(), type))
            .toList();
    Interval first = operands.getFirst();
    return new Intervals(
        switch (test) {
          case LESS -> List.of(new Interval(LEAST, Math.max(LEAST, first.low()) - 1));
          case AT_MOST -> List.of(new Interval(LEAST, first.high()));
          case GREATER ->
              first.high() == Long.MAX_VALUE
                  ? List.of()
                  : List.of(new Interval(first.high() + 1, Long.MAX_VALUE));
          case AT_LEAST -> List.of(new Interval(first.low(), Long.MAX_VALUE));
          case BETWEEN -> List.of(between(first, operands.getLast(), condition));
          default -> operands;
        });
  }

  boolean[] contain(long[] keys) {
    boolean[] inside = new boolean[keys.length];
    if (lows.length == 1) {
      long low = lows[0];
      long width = highs[0] - low;
      for (int row = 0; row < keys.length; row++) {
        inside[row] = Long.compareUnsigned(keys[row] - low, width) <= 0;
      }
      return inside;
    }
    for (int row = 0; row < keys.length; row++) {
      int found = Arrays.binarySearch(lows, keys[row]);
      int before = -found - 2;
      inside[row] = found >= 0 || (before >= 0 && keys[row] <= highs[before]);
    }
    return inside;
  }

  private static Interval between(Interval start, Interval end, Condition condition) {
    if (start.low() > end.high() && start.high() > end.high()) {
      throw new ProblemException(
          "The range for \"%s\" ends before it starts. Put the lower value first."
              .formatted(condition.column()));
    }
    return new Interval(start.low(), end.high());
  }
}
