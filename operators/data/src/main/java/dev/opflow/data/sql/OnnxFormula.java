package dev.opflow.data.sql;

import dev.opflow.api.onnx.NotInOnnxException;
import dev.opflow.api.onnx.OnnxRows;
import dev.opflow.api.onnx.Tensor;
import dev.opflow.api.table.ColumnName;
import dev.opflow.api.table.ColumnType;
import dev.opflow.data.shape.Cells;
import java.math.BigDecimal;
import java.util.List;
import java.util.OptionalInt;
import java.util.Set;

/** The arithmetic, the comparisons and the choices of a formula in ONNX operators. */
final class OnnxFormula {
  private final Expression expression;
  private final OnnxRows rows;

  private OnnxFormula(Expression expression, OnnxRows rows) {
    this.expression = expression;
    this.rows = rows;
  }

  static Tensor cells(Expression expression, OnnxRows rows) {
    if (expression.inputs().isEmpty()) {
      throw new NotInOnnxException("repeat a formula that reads no column");
    }
    Syntax syntax =
        Syntax.parse("SELECT (", new UserSql(Expression.SETTING, expression.sql()), "\n)");
    return new OnnxFormula(expression, rows).terms(syntax.at("select_list")).getFirst().cells();
  }

  private List<OnnxTerm> terms(Syntax list) {
    return list.children().map(this::term).toList();
  }

  private OnnxTerm term(Syntax node) {
    return switch (node.word("class")) {
      case "column_ref" -> column(node.columnName());
      case "constant" -> constant(node.at("literal"));
      case "function" -> function(node);
      case "comparison" ->
          compare(node.word("type"), term(node.at("left")), term(node.at("right")));
      case "between" -> {
        OnnxTerm input = term(node.at("input"));
        yield input
            .lessThan(term(node.at("lower")))
            .or(term(node.at("upper")).lessThan(input))
            .not();
      }
      case "conjunction", "operator" -> operator(node.word("type"), terms(node.at("children")));
      case "case" -> choice(node);
      case "cast" -> cast(node);
      default -> throw unknown(node.word("class"));
    };
  }

  private OnnxTerm column(String folded) {
    ColumnName column =
        expression.inputs().stream()
            .filter(input -> Syntax.fold(input.name()).equals(folded))
            .findFirst()
            .orElseThrow(() -> unknown(folded));
    ColumnType type = rows.type(column);
    if (Cells.isTime(type)) {
      throw new NotInOnnxException("compute with dates in a formula");
    }
    return new OnnxTerm(
        rows.cells(column),
        rows.isMissing(column),
        type == ColumnType.NUMBER ? OptionalInt.empty() : OptionalInt.of(0));
  }

  private static OnnxTerm constant(Syntax literal) {
    String text = literal.tree().path("text").asString("");
    return switch (literal.word("kind")) {
      case "null_literal" -> OnnxTerm.NULL;
      case "string" -> OnnxTerm.constant(Tensor.of(text), OptionalInt.empty());
      case "boolean" ->
          OnnxTerm.constant(Tensor.of(Boolean.parseBoolean(text) ? 1 : 0), OptionalInt.of(0));
      case "integer", "numeric" -> {
        BigDecimal number = new BigDecimal(text.replace("_", ""));
        yield OnnxTerm.constant(
            Tensor.of(number.doubleValue()),
            literal.word("text").contains("e")
                ? OptionalInt.empty()
                : OptionalInt.of(number.scale()));
      }
      default -> throw unknown(text);
    };
  }

  private OnnxTerm function(Syntax node) {
    String name = node.word("function_name");
    List<OnnxTerm> arguments =
        node.at("arguments").children().map(argument -> term(argument.at("expression"))).toList();
    if (node.has("schema") || arguments.isEmpty()) {
      throw unknown(name);
    } else if (name.equals("greatest") || name.equals("least")) {
      return arguments.stream().reduce((best, next) -> extreme(name, best, next)).orElseThrow();
    } else if (name.equals("if")) {
      return arguments.get(2).replace(arguments.get(0).isTrue(), arguments.get(1));
    }
    return switch (arguments.size()) {
      case 1 -> unary(name, arguments.getFirst());
      case 2 -> binary(name, arguments.getFirst(), arguments.getLast());
      default -> throw unknown(name);
    };
  }

  private static OnnxTerm unary(String name, OnnxTerm term) {
    return switch (name) {
      case "+" -> term;
      case "-" -> term.mapExactly(x -> x.apply("Neg"));
      case "abs" -> term.mapExactly(x -> x.apply("Abs"));
      case "floor" -> term.mapExactly(x -> x.apply("Floor"));
      case "ceil", "ceiling" -> term.mapExactly(x -> x.apply("Ceil"));
      case "round" -> term.mapExactly(Tensor::roundedAwayFromZero);
      case "sqrt" -> term.map(x -> x.apply("Sqrt"));
      case "exp" -> term.map(x -> x.apply("Exp"));
      case "sin" -> term.map(x -> x.apply("Sin"));
      case "cos" -> term.map(x -> x.plus(Math.PI / 2).apply("Sin"));
      case "ln" -> term.map(x -> x.apply("Log"));
      case "log", "log10" -> term.map(x -> x.apply("Log").over(Math.log(10)));
      case "log2" -> term.map(x -> x.apply("Log").over(Math.log(2)));
      default -> throw unknown(name);
    };
  }

  private static OnnxTerm binary(String name, OnnxTerm left, OnnxTerm right) {
    return switch (name) {
      case "+" -> left.combineExactly("Add", right, Math::max);
      case "-" -> left.combineExactly("Sub", right, Math::max);
      case "*" -> left.combineExactly("Mul", right, Integer::sum);
      case "/" -> left.combine("Div", right);
      case "^", "**", "pow", "power" -> left.combine("Pow", right);
      case "ifnull" -> left.replace(left.isNull(), right);
      case "nullif" -> left.replace(left.equalTo(right).isTrue(), OnnxTerm.NULL);
      case "round" -> {
        OnnxTerm unit = right.map(digits -> digits.scalar(10).apply("Pow", digits));
        yield left.combine("Mul", unit).map(Tensor::roundedAwayFromZero).combine("Div", unit);
      }
      default -> throw unknown(name);
    };
  }

  /** These two pass over NULL. */
  private static OnnxTerm extreme(String name, OnnxTerm best, OnnxTerm next) {
    OnnxTerm isBetter = name.equals("least") ? next.lessThan(best) : best.lessThan(next);
    return best.replace(isBetter.isTrue().test("Or", best.isNull()), next);
  }

  private static OnnxTerm compare(String type, OnnxTerm left, OnnxTerm right) {
    return switch (type) {
      case "compare_equal" -> left.equalTo(right);
      case "compare_notequal" -> left.equalTo(right).not();
      case "compare_lessthan" -> left.lessThan(right);
      case "compare_greaterthan" -> right.lessThan(left);
      case "compare_lessthanorequalto" -> right.lessThan(left).not();
      case "compare_greaterthanorequalto" -> left.lessThan(right).not();
      default -> throw unknown(type);
    };
  }

  private static OnnxTerm operator(String type, List<OnnxTerm> terms) {
    OnnxTerm first = terms.getFirst();
    OnnxTerm isNull = OnnxTerm.truth(first.isNull(), OnnxTerm.NULL.isNull().test("Not"));
    return switch (type) {
      case "conjunction_and" -> terms.stream().reduce(OnnxTerm::and).orElseThrow();
      case "conjunction_or" -> terms.stream().reduce(OnnxTerm::or).orElseThrow();
      case "operator_not" -> first.not();
      case "operator_is_null" -> isNull;
      case "operator_is_not_null" -> isNull.not();
      case "operator_coalesce" ->
          terms.stream().reduce((sofar, next) -> sofar.replace(sofar.isNull(), next)).orElseThrow();
      case "compare_in" ->
          terms.stream().skip(1).map(first::equalTo).reduce(OnnxTerm::or).orElseThrow();
      default -> throw unknown(type);
    };
  }

  private OnnxTerm choice(Syntax node) {
    OnnxTerm chosen = term(node.at("else_expr"));
    for (Syntax check : node.at("case_checks").children().toList().reversed()) {
      chosen = chosen.replace(term(check.at("when_expr")).isTrue(), term(check.at("then_expr")));
    }
    return chosen;
  }

  private OnnxTerm cast(Syntax node) {
    String type = node.at("type_expr").word("type_name");
    OnnxTerm term = term(node.at("child"));
    if (type.equals("double")) {
      return term.map(numbers -> numbers);
    } else if (Set.of("int", "integer", "bigint").contains(type)
        && term.decimals().orElse(1) == 0) {
      return term;
    }
    throw unknown("a cast to " + type);
  }

  private static NotInOnnxException unknown(String piece) {
    return new NotInOnnxException(
        "express \"%s\" in a formula".formatted(piece.replaceFirst("^(compare|operator)_", "")));
  }
}
