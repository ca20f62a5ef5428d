package dev.opflow.api.onnx;

import static java.util.Objects.requireNonNullElse;

import dev.opflow.api.table.Column;
import dev.opflow.api.table.ColumnType;
import dev.opflow.api.table.Values;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/**
 * A value in an ONNX graph: an input, a constant, or the result of an operator on other tensors.
 * Nothing is computed here. Operators are those of opset 20, and of {@code ai.onnx.ml} 4; they
 * broadcast as NumPy does, so a constant with a value for each column combines with {@code [N, k]}.
 */
public final class Tensor {
  /** Operators whose last digits depend on the runtime. */
  private static final Set<String> ROUNDING =
      Set.of("Exp", "Log", "Pow", "Gemm", "MatMul", "ReduceSum", "Softmax", "Sin", "Cos", "Tanh");

  private final Element element;
  private final Source source;
  private final boolean isRounded;

  /** Where a tensor's values come from. */
  public sealed interface Source {}

  /** A raw column, which the caller gives. */
  public record Input(String column) implements Source {}

  /** Fixed values: a {@code double[]}, {@code float[]}, {@code long[]} or {@code String[]}. */
  public record Constant(Object values, long[] shape) implements Source {}

  /**
   * An operator's first output. An attribute is an {@code Integer}, a {@code Float}, a {@code
   * String}, a {@code long[]}, a {@code String[]}, an {@link Element} or a constant tensor.
   */
  public record Operation(String operator, List<Tensor> inputs, Map<String, Object> attributes)
      implements Source {}

  private Tensor(Element element, Source source) {
    this.element = element;
    this.source = source;
    isRounded =
        source instanceof Operation(String operator, List<Tensor> inputs, _)
            && (element == Element.DOUBLE || element == Element.FLOAT)
            && (ROUNDING.contains(operator) || inputs.stream().anyMatch(Tensor::isRounded));
  }

  /** A raw column. */
  public static Tensor input(Column column) {
    return new Tensor(Element.of(column.type()), new Input(column.name()));
  }

  /** The result of any operator. One of another domain is named as in {@code ai.onnx.ml.Scaler}. */
  public static Tensor operation(
      String operator, Element result, List<Tensor> inputs, Map<String, Object> attributes) {
    return new Tensor(result, new Operation(operator, List.copyOf(inputs), attributes));
  }

  /** A row of numbers. */
  public static Tensor of(double... values) {
    return new Tensor(Element.DOUBLE, new Constant(values, new long[] {values.length}));
  }

  /** A row of texts. */
  public static Tensor of(String... values) {
    return new Tensor(Element.STRING, new Constant(values, new long[] {values.length}));
  }

  /** A row of cells, in the form of {@link OnnxRows#cells}. */
  public static Tensor of(Values cells) {
    if (cells.type() != ColumnType.TEXT) {
      return of(cells.numbers());
    }
    String[] texts = new String[cells.size()];
    Arrays.setAll(texts, row -> requireNonNullElse(cells.text(row), ""));
    return of(texts);
  }

  /** A row of numbers in single precision. */
  public static Tensor floats(float... values) {
    return new Tensor(Element.FLOAT, new Constant(values, new long[] {values.length}));
  }

  /** A row of whole numbers. */
  public static Tensor indexes(long... values) {
    return new Tensor(Element.INT64, new Constant(values, new long[] {values.length}));
  }

  /** The columns of these tensors, side by side. */
  public static Tensor beside(List<Tensor> tensors) {
    return tensors.size() == 1
        ? tensors.getFirst()
        : operation("Concat", tensors.getFirst().element, tensors, Map.of("axis", 1));
  }

  /** What this tensor holds. */
  public Element element() {
    return element;
  }

  /** Where its values come from. */
  public Source source() {
    return source;
  }

  /** Whether its last digits may differ from those that Java computes, as a logarithm's do. */
  public boolean isRounded() {
    return isRounded;
  }

  /** This constant's values, row after row, in another shape. */
  public Tensor shaped(long... shape) {
    return new Tensor(element, new Constant(((Constant) source).values(), shape));
  }

  /** One number, of this tensor's element type. */
  public Tensor scalar(double value) {
    return switch (element) {
      case DOUBLE -> of(value).shaped();
      case FLOAT -> floats((float) value).shaped();
      case INT64 -> indexes((long) value).shaped();
      case BOOL, STRING -> throw new IllegalStateException(element + " holds no numbers");
    };
  }

  /** An operator without attributes that keeps the element type, such as {@code Exp}. */
  public Tensor apply(String operator, Tensor... others) {
    return apply(operator, element, Map.of(), others);
  }

  /** Any operator, with this tensor as its first input. */
  public Tensor apply(
      String operator, Element result, Map<String, Object> attributes, Tensor... others) {
    return operation(
        operator, result, Stream.concat(Stream.of(this), Stream.of(others)).toList(), attributes);
  }

  /** An operator without attributes that says yes or no, such as {@code Less} or {@code IsNaN}. */
  public Tensor test(String operator, Tensor... others) {
    return apply(operator, Element.BOOL, Map.of(), others);
  }

  /** A comparison with a number. */
  public Tensor test(String operator, double other) {
    return test(operator, scalar(other));
  }

  /** The sum. */
  public Tensor plus(Tensor other) {
    return apply("Add", other);
  }

  /** The sum. */
  public Tensor plus(double other) {
    return plus(scalar(other));
  }

  /** The difference. */
  public Tensor minus(Tensor other) {
    return apply("Sub", other);
  }

  /** The difference. */
  public Tensor minus(double other) {
    return minus(scalar(other));
  }

  /** The product, element by element. */
  public Tensor times(Tensor other) {
    return apply("Mul", other);
  }

  /** The product. */
  public Tensor times(double other) {
    return times(scalar(other));
  }

  /** The quotient. */
  public Tensor over(Tensor other) {
    return apply("Div", other);
  }

  /** The quotient. */
  public Tensor over(double other) {
    return over(scalar(other));
  }

  /** These numbers, pulled in to the limits. NaN stays. */
  public Tensor clamp(double low, double high) {
    return replace(test("Less", low), low).replace(test("Greater", high), high);
  }

  /** The nearest whole numbers. ONNX's own Round takes halves to the even one instead. */
  public Tensor roundedAwayFromZero() {
    Tensor size = apply("Abs");
    Tensor below = size.apply("Floor");
    Tensor isUp = size.minus(below).test("GreaterOrEqual", 0.5);
    return below.plus(isUp.as(element)).times(apply("Sign"));
  }

  /** Whether each number is neither NaN nor infinite. */
  public Tensor isFinite() {
    return apply("Abs").test("Less", Double.POSITIVE_INFINITY);
  }

  /** These values, with the others where the condition holds. */
  public Tensor replace(Tensor condition, Tensor others) {
    return condition.apply("Where", element, Map.of(), others, this);
  }

  /** These numbers, with another where the condition holds. */
  public Tensor replace(Tensor condition, double other) {
    return replace(condition, scalar(other));
  }

  /** These numbers, with another where the condition does not hold. */
  public Tensor keep(Tensor condition, double other) {
    return condition.apply("Where", element, Map.of(), this, scalar(other));
  }

  /** The same values in another element type. True is 1. */
  public Tensor as(Element other) {
    return other == element ? this : apply("Cast", other, Map.of("to", other));
  }

  /** For each index, the value at that place of this row, in the shape of the indexes. */
  public Tensor at(Tensor indexes) {
    return apply("Gather", indexes);
  }

  /** These columns, in that order. */
  public Tensor columns(long... columns) {
    return apply("Gather", element, Map.of("axis", 1), indexes(columns));
  }

  /** The index of the first of each row's greatest numbers, as one column. */
  public Tensor indexOfGreatest() {
    return apply("ArgMax", Element.INT64, Map.of("axis", 1));
  }

  /** An operator such as {@code ReduceSum} over each row, as one column. */
  public Tensor reduce(String operator) {
    return apply(operator, indexes(1));
  }
}
