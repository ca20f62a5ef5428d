package dev.opflow.learning.encoding;

import dev.opflow.api.onnx.Element;
import dev.opflow.api.onnx.OnnxRows;
import dev.opflow.api.onnx.Tensor;
import dev.opflow.api.table.ColumnName;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/**
 * An {@link Encoding} in ONNX operators. All numbers go through each operator together, so the
 * graph hardly grows with their count.
 */
public final class OnnxEncoding {
  private final OnnxRows rows;
  private final Element element;
  private final List<Tensor> pieces = new ArrayList<>();

  /** For each column of the pieces, the input that it is. */
  private final List<Integer> inputs = new ArrayList<>();

  /** A column of numbers, its place among those, and its first input. */
  private record Scaled(ColumnEncoding encoding, int place, int firstInput) {
    Standardised scaling() {
      return encoding instanceof Binned binned ? binned.scaling() : (Standardised) encoding;
    }
  }

  /** One bin of a number. */
  private record Ramp(int place, int input, double start, double width, double centre) {}

  private OnnxEncoding(OnnxRows rows, Element element) {
    this.rows = rows;
    this.element = element;
  }

  /**
   * A column for each input.
   *
   * @param element the precision that the model works in
   * @param limit the greatest size of a scaled number
   */
  public static Tensor inputs(Encoding encoding, OnnxRows rows, Element element, double limit) {
    OnnxEncoding graph = new OnnxEncoding(rows, element);
    List<Scaled> numbers = new ArrayList<>();
    int input = 0;
    for (ColumnEncoding column : encoding.columns()) {
      if (column instanceof OneHot text) {
        graph.addText(text, input);
      } else {
        numbers.add(new Scaled(column, numbers.size(), input));
      }
      input += column.width();
    }
    if (!numbers.isEmpty()) {
      graph.addNumbers(numbers, limit);
    }
    return graph.inOrder();
  }

  /** A text's input among those of its column. One that has none gets the column's width. */
  public static Tensor inputOf(OneHot text, OnnxRows rows) {
    return rows.indexAmong(
        new ColumnName(text.column()), text.categories(), text.width(), text.categories().size());
  }

  /** What {@link Target.OfNumbers#decode} does to doubles. */
  public static Tensor decode(Target.OfNumbers target, Tensor outputs) {
    Tensor learned = outputs.times(target.deviation()).plus(target.mean());
    return switch (target.transform()) {
      case NONE -> learned;
      case LOG -> learned.apply("Exp").clamp(0, Double.MAX_VALUE);
      case LOG1P -> learned.apply("Exp").clamp(0, Double.MAX_VALUE).minus(1);
    };
  }

  private void addText(OneHot text, int firstInput) {
    Tensor own = Tensor.indexes(LongStream.range(0, text.width()).toArray());
    pieces.add(inputOf(text, rows).test("Equal", own).as(element));
    IntStream.range(firstInput, firstInput + text.width()).forEach(inputs::add);
  }

  private void addNumbers(List<Scaled> numbers, double limit) {
    Tensor cells =
        Tensor.beside(
            numbers.stream()
                .map(number -> rows.cells(new ColumnName(number.scaling().column())))
                .toList());
    Tensor isKnown = cells.isFinite();
    Tensor scaled =
        cells
            .minus(row(numbers, number -> number.scaling().centre()))
            .times(row(numbers, number -> number.scaling().factor()))
            .keep(isKnown, 0);
    Tensor z = clip(scaled, -limit, limit).as(element);
    pieces.add(softened(z, numbers));
    numbers.forEach(number -> inputs.add(number.firstInput()));
    addGapFlags(numbers.stream().filter(number -> number.scaling().flagsGaps()).toList(), isKnown);
    addRamps(numbers.stream().flatMap(OnnxEncoding::ramps).toList(), z, isKnown);
  }

  /** z / √(1 + z²/9) where a column is binned. An infinite divisor leaves the others alone. */
  private Tensor softened(Tensor z, List<Scaled> numbers) {
    if (numbers.stream().noneMatch(number -> number.encoding() instanceof Binned)) {
      return z;
    }
    Tensor divisors =
        row(numbers, number -> number.encoding() instanceof Binned ? 9 : Double.POSITIVE_INFINITY);
    return z.over(z.times(z).over(divisors.as(element)).plus(1).apply("Sqrt"));
  }

  private void addGapFlags(List<Scaled> flagged, Tensor isKnown) {
    if (!flagged.isEmpty()) {
      long[] places = flagged.stream().mapToLong(Scaled::place).toArray();
      pieces.add(isKnown.columns(places).test("Not").as(element));
      flagged.forEach(number -> inputs.add(number.firstInput() + 1));
    }
  }

  private void addRamps(List<Ramp> ramps, Tensor z, Tensor isKnown) {
    if (!ramps.isEmpty()) {
      long[] places = ramps.stream().mapToLong(Ramp::place).toArray();
      Tensor heights =
          z.columns(places)
              .minus(row(ramps, Ramp::start).as(element))
              .over(row(ramps, Ramp::width).as(element));
      pieces.add(
          clip(heights, 0, 1)
              .minus(row(ramps, Ramp::centre).as(element))
              .times(isKnown.as(element).columns(places)));
      ramps.forEach(ramp -> inputs.add(ramp.input()));
    }
  }

  private static Stream<Ramp> ramps(Scaled number) {
    if (!(number.encoding()
        instanceof Binned(Standardised scaling, float[] edges, float[] centres))) {
      return Stream.empty();
    }
    int first = number.firstInput() + scaling.width();
    return IntStream.range(0, centres.length)
        .mapToObj(
            bin ->
                new Ramp(
                    number.place(),
                    first + bin,
                    edges[bin],
                    edges[bin + 1] - edges[bin],
                    centres[bin]));
  }

  private Tensor inOrder() {
    long[] columns = new long[inputs.size()];
    for (int column = 0; column < columns.length; column++) {
      columns[inputs.get(column)] = column;
    }
    Tensor all = Tensor.beside(pieces);
    return Arrays.equals(columns, LongStream.range(0, columns.length).toArray())
        ? all
        : all.columns(columns);
  }

  private static Tensor clip(Tensor numbers, double low, double high) {
    return numbers.apply("Clip", numbers.scalar(low), numbers.scalar(high));
  }

  private static <T> Tensor row(List<T> columns, ToDoubleFunction<T> value) {
    return Tensor.of(columns.stream().mapToDouble(value).toArray());
  }
}
