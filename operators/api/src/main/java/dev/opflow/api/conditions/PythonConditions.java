package dev.opflow.api.conditions;

import dev.opflow.api.python.Code;
import dev.opflow.api.table.ColumnType;
import dev.opflow.api.table.Longs;
import dev.opflow.api.table.Schema;
import java.util.List;
import java.util.Locale;

/** Conditions as masks of pandas. */
public final class PythonConditions {
  private PythonConditions() {}

  /** All, or any, of at least one mask. */
  public static Code combine(Match match, List<Code> masks) {
    return masks.size() == 1
        ? masks.getFirst()
        : Code.join(
            match == Match.ALL ? " & " : " | ",
            masks.stream().map(PythonConditions::enclosed).toList());
  }

  /** The opposite of a mask. */
  public static Code not(Code mask) {
    return Code.of("~%s", enclosed(mask));
  }

  /** Whether each row of a table passes, as in {@link Condition#passing}. */
  public static Code passing(Condition condition, Code table, Schema schema) {
    Code cells = Code.of("%s[%s]", table, condition.column());
    ColumnType type = schema.column(condition.column()).type();
    Code passes;
    if (condition.test().plain() == Comparison.MISSING) {
      passes = Code.of("%s.isna()", cells);
    } else if (type == ColumnType.TEXT) {
      passes = ofText(condition, cells);
    } else {
      passes = ofNumbers(condition.test().plain(), cells, Bounds.of(condition, type), type);
    }
    return condition.test() == condition.test().plain() ? passes : not(passes);
  }

  private static Code ofText(Condition condition, Code original) {
    Code cells = condition.ignoreCase() ? Code.of("%s.str.lower()", original) : original;
    List<String> operands =
        condition.operands().stream()
            .map(text -> condition.ignoreCase() ? text.toLowerCase(Locale.ROOT) : text)
            .toList();
    String first = operands.getFirst();
    Code order = Code.of("compare_text(%s, %s)", cells, first);
    return switch (condition.test().plain()) {
      case LESS -> Code.of("%s < 0", order);
      case AT_MOST -> Code.of("%s <= 0", order);
      case GREATER -> Code.of("%s > 0", order);
      case AT_LEAST -> Code.of("%s >= 0", order);
      case BETWEEN ->
          Code.of("(%s >= 0) & (compare_text(%s, %s) <= 0)", order, cells, operands.getLast());
      case CONTAINS -> Code.of("%s.str.contains(%s, regex=False, na=False)", cells, first);
      case STARTS_WITH -> Code.of("%s.str.startswith(%s, na=False)", cells, first);
      case ENDS_WITH -> Code.of("%s.str.endswith(%s, na=False)", cells, first);
      case ONE_OF -> Code.of("%s.isin(%s)", cells, operands);
      default -> Code.of("%s == %s", cells, first);
    };
  }

  private static Code ofNumbers(
      Comparison test, Code cells, List<Bounds> operands, ColumnType type) {
    Code low = cell(operands.getFirst().low(), type);
    Code high = cell(operands.getLast().high(), type);
    boolean arePoints = operands.stream().allMatch(bounds -> bounds.low() == bounds.high());
    return switch (test) {
      case LESS -> Code.of("%s < %s", cells, low);
      case AT_MOST -> Code.of("%s <= %s", cells, high);
      case GREATER -> Code.of("%s > %s", cells, high);
      case AT_LEAST -> Code.of("%s >= %s", cells, low);
      case ONE_OF ->
          arePoints
              ? Code.of(
                  "%s.isin(%s)",
                  cells, operands.stream().map(one -> cell(one.low(), type)).toList())
              : combine(
                  Match.ANY,
                  operands.stream()
                      .map(one -> ofNumbers(Comparison.EQUALS, cells, List.of(one), type))
                      .toList());
      default ->
          low.equals(high)
              ? Code.of("%s == %s", cells, low)
              : Code.of("%s.between(%s, %s)", cells, low, high);
    };
  }

  private static Code cell(double number, ColumnType type) {
    return type.isNumeric()
        ? Code.number(number)
        : Code.cell(new Longs(type, new long[] {(long) number}));
  }

  /** Python's comparisons bind more loosely than its & and ~. */
  private static Code enclosed(Code mask) {
    return mask.text().matches(".* ([<>=]=?|[&|]) .*") ? Code.of("(%s)", mask) : mask;
  }
}
