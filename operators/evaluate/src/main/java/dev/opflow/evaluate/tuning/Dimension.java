package dev.opflow.evaluate.tuning;

import static java.util.Objects.requireNonNullElse;

import dev.opflow.api.ProblemException;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.stream.IntStream;

/** The values that one setting may take in a search, each in the form that it has in JSON. */
sealed interface Dimension {
  /** Stands for JSON's null, which leaves the setting open. */
  Object OPEN = Optional.empty();

  /** One value at random. */
  Object draw(SplittableRandom random);

  /** The values for a grid. */
  Choices onGrid();

  /**
   * Reads a list of values, one value alone, or a range: {@code {min, max, step, log}}.
   *
   * @param whole whether the setting's numbers must be whole
   */
  static Dimension of(String setting, Object stated, boolean whole) {
    if (stated instanceof Map<?, ?> range) {
      return new RangeReader(setting, range).read(whole);
    }
    List<Object> values =
        stated instanceof List<?> list
            ? list.stream()
                .<Object>map(value -> requireNonNullElse(value, OPEN))
                .distinct()
                .toList()
            : List.of(stated);
    if (values.isEmpty()) {
      throw new ProblemException(
          "space", "The list for \"%s\" is empty. Give it some values to try.".formatted(setting));
    }
    return new Choices(values);
  }

  /** A few values. */
  record Choices(List<Object> values) implements Dimension {
    @Override
    public Object draw(SplittableRandom random) {
      return values.get(random.nextInt(values.size()));
    }

    @Override
    public Choices onGrid() {
      return this;
    }
  }

  /** Any number from the least to the greatest, spread evenly or evenly in its logarithm. */
  record Interval(double min, double max, boolean log, boolean whole) implements Dimension {
    private static final int GRID_POINTS = 5;
    private static final int DIGITS = 3;

    @Override
    public Object draw(SplittableRandom random) {
      // Each whole number, the last one too, gets the stretch up to the next.
      return whole
          ? json(Math.min(max, Math.floor(between(min, max + 1, random.nextDouble()))))
          : json(tidy(between(min, max, random.nextDouble())));
    }

    @Override
    public Choices onGrid() {
      return new Choices(
          IntStream.range(0, GRID_POINTS)
              .mapToDouble(point -> between(min, max, point / (GRID_POINTS - 1.0)))
              .mapToObj(number -> json(whole ? Math.rint(number) : tidy(number)))
              .distinct()
              .toList());
    }

    private double between(double from, double to, double fraction) {
      return log ? from * Math.pow(to / from, fraction) : from + fraction * (to - from);
    }

    /** Few digits read better in a flow file. A narrow range needs more of them. */
    private double tidy(double number) {
      if (min == max) {
        return min;
      }
      double narrowness = Math.max(Math.abs(min), Math.abs(max)) / (max - min);
      int digits = DIGITS + (int) Math.max(0, Math.round(Math.log10(narrowness)));
      return Math.clamp(
          new BigDecimal(number).round(new MathContext(digits)).doubleValue(), min, max);
    }
  }

  /** A whole number is written without a fraction. */
  static Object json(double number) {
    if (number == Math.rint(number) && Math.abs(number) < Integer.MAX_VALUE) {
      return (int) number;
    }
    return number;
  }
}
