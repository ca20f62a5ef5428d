package dev.opflow.data.columns;

import dev.opflow.api.conditions.Condition;
import dev.opflow.api.conditions.OnnxConditions;
import dev.opflow.api.onnx.Element;
import dev.opflow.api.onnx.NotInOnnxException;
import dev.opflow.api.onnx.OnnxRows;
import dev.opflow.api.onnx.Tensor;
import dev.opflow.api.table.ColumnName;
import dev.opflow.api.table.ColumnType;
import dev.opflow.api.table.Longs;
import dev.opflow.data.shape.Cells;
import java.util.List;

/** Conversions, rules and replacements in ONNX operators. */
final class OnnxColumns {
  private OnnxColumns() {}

  /** ONNX cannot stop, so a value without a counterpart always comes out missing. */
  static Tensor of(ConvertType.Converted step, OnnxRows rows) {
    ColumnType from = rows.type(step.column());
    ColumnType to = step.conversion().type();
    Tensor cells = rows.cells(step.column());
    if (to == ColumnType.TEXT || (Cells.isTime(from) && Cells.isTime(to))) {
      return copy(step.column(), to, rows);
    } else if (from == ColumnType.TEXT || Cells.isTime(to)) {
      throw new NotInOnnxException("read the type %s from the type %s".formatted(to, from));
    }
    return switch (to) {
      case INTEGER -> whole(cells, step.conversion().rounding());
      case BOOLEAN ->
          cells.keep(cells.test("Equal", 0).test("Or", cells.test("Equal", 1)), Double.NaN);
      default -> cells;
    };
  }

  static Tensor of(IfThen.Ruled step, OnnxRows rows) {
    List<Tensor> tests =
        step.rules().stream()
            .map(rule -> OnnxConditions.passing(rule.match(), rule.conditions(), rows))
            .toList();
    return pick(tests, step.consequences(), step.type(), rows);
  }

  static Tensor of(ReplaceValues.Replaced step, OnnxRows rows) {
    if (step.scope() == ReplaceValues.Scope.PIECE) {
      throw new NotInOnnxException("replace pieces of text");
    }
    List<Tensor> tests =
        Replacing.conditions(step.column(), step.replacements()).stream()
            .map(
                exact ->
                    new Condition(
                        exact.column(),
                        exact.test(),
                        exact.value(),
                        exact.upTo(),
                        exact.values(),
                        step.ignoreCase()))
            .map(condition -> OnnxConditions.passing(condition, rows))
            .toList();
    return pick(
        tests, Replacing.consequences(step.column(), step.replacements()), step.type(), rows);
  }

  /** The consequence of the first test that a row passes, or else the last consequence. */
  private static Tensor pick(
      List<Tensor> tests, List<Consequence> consequences, ColumnType type, OnnxRows rows) {
    Tensor picked = cells(consequences.getLast(), type, rows);
    for (int index = tests.size() - 1; index >= 0; index--) {
      picked = picked.replace(tests.get(index), cells(consequences.get(index), type, rows));
    }
    return picked;
  }

  private static Tensor cells(Consequence consequence, ColumnType type, OnnxRows rows) {
    return consequence
        .column()
        .map(column -> copy(column, type, rows))
        .orElseGet(() -> Tensor.of(consequence.constant(type)));
  }

  /** A column as text, as the other kind of time, or else as it is. */
  private static Tensor copy(ColumnName column, ColumnType to, OnnxRows rows) {
    ColumnType from = rows.type(column);
    Tensor cells = rows.cells(column);
    if (from == to) {
      return cells;
    }
    return switch (to) {
      case TEXT -> spelled(cells, from).replace(rows.isMissing(column), Tensor.of(""));
      case TIMESTAMP -> cells.times((double) Longs.MICROS_PER_DAY);
      case DATE -> OnnxDates.days(cells, from);
      default -> cells;
    };
  }

  /** A fraction among integers is spelled as the runtime likes, and so is no known category. */
  private static Tensor spelled(Tensor cells, ColumnType type) {
    return switch (type) {
      case INTEGER ->
          cells
              .as(Element.STRING)
              .replace(
                  cells.test("Equal", cells.apply("Floor")),
                  cells.keep(cells.isFinite(), 0).as(Element.INT64).as(Element.STRING));
      case BOOLEAN -> Tensor.of("true").replace(cells.test("Equal", 0), Tensor.of("false"));
      default -> throw new NotInOnnxException("write the type %s as text".formatted(type));
    };
  }

  private static Tensor whole(Tensor numbers, Conversion.Rounding rounding) {
    Tensor whole =
        switch (rounding) {
          case NONE -> numbers.keep(numbers.test("Equal", numbers.apply("Floor")), Double.NaN);
          case NEAREST -> numbers.roundedAwayFromZero();
          case DOWN -> numbers.apply("Floor");
          case UP -> numbers.apply("Ceil");
        };
    return whole.keep(numbers.apply("Abs").test("Less", 0x1p63), Double.NaN);
  }
}
