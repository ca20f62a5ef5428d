package dev.opflow.data.sql;

import dev.opflow.api.onnx.Element;
import dev.opflow.api.onnx.NotInOnnxException;
import dev.opflow.api.onnx.Tensor;
import java.util.OptionalInt;
import java.util.function.IntBinaryOperator;
import java.util.function.UnaryOperator;

/**
 * A value of SQL in ONNX operators. SQL tells NULL from the NaN that 0 / 0 gives, so a term does.
 *
 * @param values strings, or doubles with 1 for true; anything where it is NULL
 * @param decimals the digits after the point if DuckDB computes it exactly, as a DECIMAL
 */
record OnnxTerm(Tensor values, Tensor isNull, OptionalInt decimals) {
  private static final Tensor NEVER = Tensor.of(0).as(Element.BOOL);

  /** The word NULL, which fits numbers and text alike. */
  static final OnnxTerm NULL = new OnnxTerm(Tensor.of(0), NEVER.test("Not"), OptionalInt.of(0));

  /** A decimal and its double differ by less than this share. */
  private static final double ROUNDING = 1e-12;

  static OnnxTerm constant(Tensor value, OptionalInt decimals) {
    return new OnnxTerm(value, NEVER, decimals);
  }

  static OnnxTerm truth(Tensor isTrue, Tensor isNull) {
    return new OnnxTerm(isTrue.as(Element.DOUBLE), isNull, OptionalInt.of(0));
  }

  Tensor numbers() {
    if (isText()) {
      throw new NotInOnnxException("compute with text");
    }
    return values;
  }

  Tensor isTrue() {
    return isZero().test("Or", isNull).test("Not");
  }

  /** A function whose result is a double. */
  OnnxTerm map(UnaryOperator<Tensor> function) {
    return new OnnxTerm(function.apply(numbers()), isNull, OptionalInt.empty());
  }

  /** A function whose result has no more decimals than its argument. */
  OnnxTerm mapExactly(UnaryOperator<Tensor> function) {
    return new OnnxTerm(function.apply(numbers()), isNull, decimals);
  }

  /** An operator of ONNX whose result is a double. */
  OnnxTerm combine(String operator, OnnxTerm other) {
    return new OnnxTerm(
        numbers().apply(operator, other.numbers()), eitherIsNull(other), OptionalInt.empty());
  }

  /** A sum or a product. Between decimals 3 × 0.1 is 0.3, and not the double just above. */
  OnnxTerm combineExactly(String operator, OnnxTerm other, IntBinaryOperator digits) {
    OnnxTerm result = combine(operator, other);
    OptionalInt both = decimals(other, digits);
    if (both.orElse(0) == 0) {
      return new OnnxTerm(result.values, result.isNull, both);
    }
    double unit = Math.pow(10, both.getAsInt());
    Tensor exact = result.values.times(unit).apply("Round").over(unit);
    Tensor size =
        numbers().apply("Abs").plus(other.numbers().apply("Abs")).plus(exact.apply("Abs"));
    Tensor isNear = exact.minus(result.values).apply("Abs").test("Less", size.times(ROUNDING));
    return new OnnxTerm(result.values.replace(isNear, exact), result.isNull, both);
  }

  /** To DuckDB, NaN equals itself. */
  OnnxTerm equalTo(OnnxTerm other) {
    Tensor same =
        isText() && other.isText()
            ? values.test("Equal", other.values)
            : numbers()
                .test("Equal", other.numbers())
                .test("Or", isNaN().test("And", other.isNaN()));
    return truth(same, eitherIsNull(other));
  }

  /** To DuckDB, NaN is above all other numbers. */
  OnnxTerm lessThan(OnnxTerm other) {
    Tensor belowNaN = other.isNaN().test("And", isNaN().test("Not"));
    return truth(numbers().test("Less", other.numbers()).test("Or", belowNaN), eitherIsNull(other));
  }

  OnnxTerm not() {
    return truth(isZero(), isNull);
  }

  OnnxTerm or(OnnxTerm other) {
    Tensor either = isTrue().test("Or", other.isTrue());
    return truth(either, eitherIsNull(other).test("And", either.test("Not")));
  }

  OnnxTerm and(OnnxTerm other) {
    return not().or(other.not()).not();
  }

  /** This term, with the other where the condition holds. */
  OnnxTerm replace(Tensor condition, OnnxTerm other) {
    if (equals(NULL) && other.equals(NULL)) {
      return NULL;
    }
    Tensor own = equals(NULL) ? other.values : values;
    Tensor others = other.equals(NULL) ? own : other.values;
    if (own.element() != others.element()) {
      throw new NotInOnnxException("mix text and numbers");
    }
    return new OnnxTerm(
        own.replace(condition, others),
        condition.test("And", other.isNull).test("Or", condition.test("Not").test("And", isNull)),
        decimals(other, Math::max));
  }

  /** The cells of a formula's column, in which infinities are missing too. */
  Tensor cells() {
    return isText()
        ? values.replace(isNull, Tensor.of(""))
        : values.keep(values.isFinite().test("And", isNull.test("Not")), Double.NaN);
  }

  private boolean isText() {
    return values.element() == Element.STRING;
  }

  private Tensor isZero() {
    return numbers().test("Equal", 0);
  }

  private Tensor isNaN() {
    return numbers().test("IsNaN");
  }

  private Tensor eitherIsNull(OnnxTerm other) {
    return isNull.test("Or", other.isNull);
  }

  private OptionalInt decimals(OnnxTerm other, IntBinaryOperator digits) {
    return decimals.isPresent() && other.decimals.isPresent()
        ? OptionalInt.of(digits.applyAsInt(decimals.getAsInt(), other.decimals.getAsInt()))
        : OptionalInt.empty();
  }
}
