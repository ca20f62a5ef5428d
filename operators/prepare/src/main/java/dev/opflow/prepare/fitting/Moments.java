package dev.opflow.prepare.fitting;

import dev.opflow.api.table.Column;
import dev.opflow.api.table.Table;
import java.util.List;

/**
 * A summary of a column's finite numbers.
 *
 * @param squares the sum of squared distances from the mean
 */
public record Moments(long count, double mean, double squares, double min, double max) {
  private static final Moments NONE = new Moments(0, Double.NaN, 0, Double.NaN, Double.NaN);

  /** Summarises each column, in one pass over the table. */
  public static List<Moments> of(Table table, List<Column> columns) {
    return Summaries.fold(table, columns, values -> of(values.numbers()), Moments::merge);
  }

  /** Summarises numbers. Distances are taken from the first, so a large offset costs no digits. */
  public static Moments of(double[] numbers) {
    int first = 0;
    while (first < numbers.length && !Double.isFinite(numbers[first])) {
      first++;
    }
    if (first == numbers.length) {
      return NONE;
    }
    double origin = numbers[first];
    int count = 0;
    double sum = 0;
    double distances = 0;
    double squares = 0;
    double min = origin;
    double max = origin;
    for (double number : numbers) {
      if (Double.isFinite(number)) {
        count++;
        sum += number;
        distances += number - origin;
        squares += (number - origin) * (number - origin);
        if (number < min) {
          min = number;
        }
        if (number > max) {
          max = number;
        }
      }
    }
    if (Double.isFinite(squares)) {
      squares = Math.max(0, squares - distances * (distances / count));
    }
    return new Moments(count, Math.clamp(sum / count, min - 0.0, max + 0.0), squares, min, max);
  }

  /** The summary of both sets of numbers, by Chan's formula. */
  public Moments merge(Moments other) {
    if (count == 0 || other.count == 0) {
      return count == 0 ? other : this;
    }
    long total = count + other.count;
    double gap = other.mean - mean;
    double share = (double) other.count / total;
    return new Moments(
        total,
        mean + gap * share,
        squares + other.squares + gap * gap * count * share,
        Math.min(min, other.min),
        Math.max(max, other.max));
  }

  /** The population's standard deviation. */
  public double deviation() {
    return Math.sqrt(squares / count);
  }
}
