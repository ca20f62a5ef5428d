package dev.opflow.api.conditions;

import dev.opflow.api.ProblemException;
import dev.opflow.api.settings.Advanced;
import dev.opflow.api.settings.Default;
import dev.opflow.api.settings.Help;
import dev.opflow.api.settings.ShownWhen;
import dev.opflow.api.settings.Widget;
import dev.opflow.api.table.Batch;
import dev.opflow.api.table.ColumnName;
import dev.opflow.api.table.Keys;
import dev.opflow.api.table.Numbers;
import dev.opflow.api.table.Texts;
import dev.opflow.api.table.Values;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Predicate;

/** One test of one column. */
public record Condition(
    ColumnName column,
    @Default("equals") Comparison test,
    @Help("Write dates as 2024-01-31")
        @ShownWhen(
            setting = "test",
            is = {
              "equals",
              "not-equals",
              "less",
              "at-most",
              "greater",
              "at-least",
              "between",
              "contains",
              "not-contains",
              "starts-with",
              "ends-with"
            })
        @Widget(Widget.Kind.VALUE)
        Optional<String> value,
    @Help("Both ends are included") @ShownWhen(setting = "test", is = "between")
        Optional<String> upTo,
    @ShownWhen(
            setting = "test",
            is = {"one-of", "none-of"})
        @Widget(Widget.Kind.VALUE)
        List<String> values,
    @Advanced boolean ignoreCase) {

  /** A test that needs no value. */
  public static Condition of(String column, Comparison test) {
    return listing(column, test, List.of());
  }

  /** A comparison with one value. */
  public static Condition of(String column, Comparison test, String value) {
    return new Condition(
        new ColumnName(column), test, Optional.of(value), Optional.empty(), List.of(), false);
  }

  /** A range with both ends included. */
  public static Condition between(String column, String from, String upTo) {
    return new Condition(
        new ColumnName(column),
        Comparison.BETWEEN,
        Optional.of(from),
        Optional.of(upTo),
        List.of(),
        false);
  }

  /** A comparison with a list of values. */
  public static Condition listing(String column, Comparison test, List<String> values) {
    return new Condition(
        new ColumnName(column), test, Optional.empty(), Optional.empty(), values, false);
  }

  /**
   * Whether each row passes.
   *
   * @throws ProblemException if the test or its values do not fit the column, even with no rows
   */
  public boolean[] passing(Batch rows) {
    Values cells = rows.values(column);
    boolean[] passes;
    if (test.plain() == Comparison.MISSING) {
      passes = missing(cells);
    } else if (cells instanceof Texts texts) {
      passes = passing(texts);
    } else {
      passes = Intervals.of(this, cells.type()).contain(Keys.of(cells));
    }
    return test == test.plain() ? passes : Match.opposite(passes);
  }

  /** Whether each cell is empty. */
  public static boolean[] missing(Values cells) {
    boolean[] missing = new boolean[cells.size()];
    if (cells instanceof Numbers(double[] numbers)) {
      for (int row = 0; row < missing.length; row++) {
        missing[row] = Double.isNaN(numbers[row]);
      }
    } else {
      long[] keys = Keys.of(cells);
      for (int row = 0; row < missing.length; row++) {
        missing[row] = keys[row] == Keys.MISSING;
      }
    }
    return missing;
  }

  /** The values that the test needs: both ends of a range, a list, or else one. */
  List<String> operands() {
    List<String> operands =
        switch (test.plain()) {
          case ONE_OF -> values;
          case BETWEEN -> List.of(value.orElse(""), upTo.orElse(""));
          default -> List.of(value.orElse(""));
        };
    if (operands.isEmpty() || operands.contains("")) {
      throw new ProblemException(
          "The condition on \"%s\" lacks a value. To find empty cells, choose \"Is missing\"."
              .formatted(column));
    }
    return operands;
  }

  private boolean[] passing(Texts texts) {
    Predicate<String> check = textCheck(operands().stream().map(this::folded).toList());
    int[] answers = texts.lookUp(text -> check.test(folded(text)) ? 1 : 0);
    boolean[] passes = new boolean[answers.length];
    for (int row = 0; row < passes.length; row++) {
      passes[row] = answers[row] == 1;
    }
    return passes;
  }

  private Predicate<String> textCheck(List<String> operands) {
    String first = operands.getFirst();
    Comparator<String> order = Keys.TEXT_ORDER;
    return switch (test.plain()) {
      case LESS -> text -> order.compare(text, first) < 0;
      case AT_MOST -> text -> order.compare(text, first) <= 0;
      case GREATER -> text -> order.compare(text, first) > 0;
      case AT_LEAST -> text -> order.compare(text, first) >= 0;
      case BETWEEN ->
          text -> order.compare(text, first) >= 0 && order.compare(text, operands.getLast()) <= 0;
      case CONTAINS -> text -> text.contains(first);
      case STARTS_WITH -> text -> text.startsWith(first);
      case ENDS_WITH -> text -> text.endsWith(first);
      default -> new HashSet<>(operands)::contains;
    };
  }

  private String folded(String text) {
    return ignoreCase ? text.toLowerCase(Locale.ROOT) : text;
  }
}
