package dev.opflow.api.conditions;

import dev.opflow.api.onnx.Element;
import dev.opflow.api.onnx.NotInOnnxException;
import dev.opflow.api.onnx.OnnxRows;
import dev.opflow.api.onnx.Tensor;
import dev.opflow.api.table.ColumnType;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** Conditions in ONNX operators. */
public final class OnnxConditions {
  private OnnxConditions() {}

  /** Whether each row passes all, or any, of at least one condition. */
  public static Tensor passing(Match match, List<Condition> conditions, OnnxRows rows) {
    return conditions.stream()
        .map(condition -> passing(condition, rows))
        .reduce((left, right) -> left.test(match == Match.ALL ? "And" : "Or", right))
        .orElseThrow();
  }

  /** Whether each row passes, as in {@link Condition#passing}. */
  public static Tensor passing(Condition condition, OnnxRows rows) {
    Comparison test = condition.test().plain();
    Tensor cells = rows.cells(condition.column());
    ColumnType type = rows.type(condition.column());
    Tensor passes;
    if (test == Comparison.MISSING) {
      passes = rows.isMissing(condition.column());
    } else if (type == ColumnType.TEXT) {
      passes = cells.apply("RegexFullMatch", Element.BOOL, Map.of("pattern", pattern(condition)));
    } else {
      passes = compare(cells, test, Bounds.of(condition, type));
    }
    return test == condition.test() ? passes : passes.test("Not");
  }

  private static Tensor compare(Tensor cells, Comparison test, List<Bounds> operands) {
    Bounds first = operands.getFirst();
    return switch (test) {
      case LESS -> cells.test("Less", first.low());
      case AT_MOST -> cells.test("LessOrEqual", first.high());
      case GREATER -> cells.test("Greater", first.high());
      case AT_LEAST -> cells.test("GreaterOrEqual", first.low());
      case BETWEEN -> within(cells, new Bounds(first.low(), operands.getLast().high()));
      default ->
          operands.stream()
              .map(bounds -> within(cells, bounds))
              .reduce((left, right) -> left.test("Or", right))
              .orElseThrow();
    };
  }

  private static Tensor within(Tensor cells, Bounds bounds) {
    return cells
        .test("GreaterOrEqual", bounds.low())
        .test("And", cells.test("LessOrEqual", bounds.high()));
  }

  /** In the syntax of RE2, which ONNX prescribes. */
  private static String pattern(Condition condition) {
    String anyOperand =
        condition.operands().stream()
            .map(text -> text.replaceAll("\\p{Punct}", "\\\\$0"))
            .collect(Collectors.joining("|", "(?:", ")"));
    return (condition.ignoreCase() ? "(?si)" : "(?s)")
        + switch (condition.test().plain()) {
          case EQUALS, ONE_OF -> anyOperand;
          case CONTAINS -> ".*" + anyOperand + ".*";
          case STARTS_WITH -> anyOperand + ".*";
          case ENDS_WITH -> ".*" + anyOperand;
          default -> throw new NotInOnnxException("put texts in order");
        };
  }
}
