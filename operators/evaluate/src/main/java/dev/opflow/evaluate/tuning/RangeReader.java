package dev.opflow.evaluate.tuning;

import dev.opflow.api.ProblemException;
import dev.opflow.api.table.Spelling;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** Reads {@code {min, max, step, log}}. On a logarithmic scale, the step is a factor. */
record RangeReader(String setting, Map<?, ?> range) {
  private static final List<String> KEYS = List.of("min", "max", "step", "log");
  private static final int MAX_STEPS = 100_000;

  /** Enough for any step, and few enough that 0.1 + 0.2 is 0.3. */
  private static final MathContext DIGITS = new MathContext(12);

  private static final double SLACK = 1e-9;

  Dimension read(boolean whole) {
    for (Object key : range.keySet()) {
      require(
          KEYS.contains(key.toString()),
          "has \"%s\", but takes only min, max, step and log".formatted(key));
    }
    double min = number("min");
    double max = number("max");
    require(
        range.get("log") == null || range.get("log") instanceof Boolean,
        "needs true or false for \"log\"");
    boolean log = Boolean.TRUE.equals(range.get("log"));
    require(
        min <= max,
        "has its min, %s, above its max, %s".formatted(Spelling.of(min), Spelling.of(max)));
    require(!log || min > 0, "is logarithmic, so its min must be above 0");
    return range.get("step") == null
        ? new Dimension.Interval(min, max, log, whole)
        : steps(min, max, number("step"), log, whole);
  }

  private Dimension steps(double min, double max, double step, boolean log, boolean whole) {
    require(
        step > (log ? 1 : 0),
        log
            ? "is logarithmic, so its step is a factor and must be above 1"
            : "needs a step above 0");
    double steps = (log ? Math.log(max / min) / Math.log(step) : (max - min) / step) + SLACK;
    require(
        steps <= MAX_STEPS,
        "has more than %,d steps. Take larger steps, or none".formatted(MAX_STEPS));
    return new Dimension.Choices(
        IntStream.rangeClosed(0, (int) steps)
            .mapToDouble(index -> log ? min * Math.pow(step, index) : sum(min, step, index))
            .map(
                number ->
                    whole ? Math.rint(number) : new BigDecimal(number).round(DIGITS).doubleValue())
            .mapToObj(Dimension::json)
            .distinct()
            .toList());
  }

  /** In decimal, so that −0.3 + 3 × 0.1 is 0. */
  private static double sum(double min, double step, int index) {
    return BigDecimal.valueOf(step)
        .multiply(BigDecimal.valueOf(index))
        .add(BigDecimal.valueOf(min))
        .doubleValue();
  }

  private double number(String key) {
    double number = range.get(key) instanceof Number stated ? stated.doubleValue() : Double.NaN;
    require(Double.isFinite(number), "needs a number for \"%s\"".formatted(key));
    return number;
  }

  private void require(boolean condition, String otherwise) {
    if (!condition) {
      throw new ProblemException("space", "The range of \"%s\" %s.".formatted(setting, otherwise));
    }
  }
}
