package dev.opflow.classic.inputs;

import dev.opflow.api.onnx.Element;
import dev.opflow.api.onnx.OnnxRows;
import dev.opflow.api.onnx.Tensor;
import dev.opflow.learning.encoding.Encoding;
import dev.opflow.learning.encoding.OnnxEncoding;
import dev.opflow.learning.encoding.Target;
import java.util.List;
import java.util.Map;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;

/** What the classic models share, in ONNX operators. They work in doubles throughout. */
public final class ClassicOnnx {
  private ClassicOnnx() {}

  /** The inputs that the {@link Cells} of an encoding stand for. */
  public static Tensor inputs(Encoding encoding, OnnxRows rows) {
    return OnnxEncoding.inputs(encoding, rows, Element.DOUBLE, Cells.LIMIT);
  }

  /** A column for each output of a linear map. */
  public static Tensor apply(LinearMap map, Tensor inputs) {
    double[] weights = Stream.of(map.weights()).flatMapToDouble(DoubleStream::of).toArray();
    return inputs.apply(
        "Gemm",
        Element.DOUBLE,
        Map.of("transB", 1),
        Tensor.of(weights).shaped(map.weights().length, map.weights()[0].length),
        Tensor.of(map.intercepts()));
  }

  /** As {@link Answers#ofScores}. */
  public static Tensor ofScores(Target target, Tensor scores) {
    if (target instanceof Target.OfNumbers) {
      return ofMeans(target, scores);
    } else if (target.outputs() > 2) {
      return scores.apply("Softmax");
    }
    Tensor second = scores.apply("Neg").apply("Exp").plus(1).apply("Reciprocal");
    return Tensor.beside(List.of(second.scalar(1).minus(second), second));
  }

  /** As {@link Answers#ofMeans}. */
  public static Tensor ofMeans(Target target, Tensor means) {
    return target instanceof Target.OfNumbers numbers ? OnnxEncoding.decode(numbers, means) : means;
  }
}
