package dev.opflow.onnx;

import static java.util.Objects.requireNonNullElse;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.offset;

import ai.onnxruntime.OnnxTensor;
import ai.onnxruntime.OrtEnvironment;
import ai.onnxruntime.OrtException;
import ai.onnxruntime.OrtSession;
import dev.opflow.api.Describe;
import dev.opflow.api.Operator;
import dev.opflow.api.model.Model;
import dev.opflow.api.table.Column;
import dev.opflow.api.table.Table;
import dev.opflow.api.table.Texts;
import dev.opflow.api.table.Values;
import dev.opflow.testkit.Tables;
import dev.opflow.testkit.Trial;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.ServiceLoader;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Runs exported models in ONNX Runtime, and compares its answers with ours. */
final class OnnxRuntime {
  private static final double TOLERANCE = 1e-5;

  private OnnxRuntime() {}

  /** A trial of the operator with that id. */
  static Trial trial(String id, String settings, Table input) {
    Operator<?> operator =
        ServiceLoader.load(Operator.class).stream()
            .filter(provider -> provider.type().getAnnotation(Describe.class).id().equals(id))
            .findFirst()
            .orElseThrow()
            .get();
    return Trial.of(operator).settings(settings).input(input);
  }

  static void assertAgrees(Model model, Table rows) {
    Table scored = model.score(rows);
    Map<String, Object[]> outputs = run(model, rows);
    List<String> classes = model.classes().names();
    for (int index = 0; index < classes.size(); index++) {
      assertThat(numbers(outputs.get("probabilities"), index))
          .containsExactly(
              Tables.numbers(scored, "probability_" + classes.get(index)), offset(TOLERANCE));
    }
    Values predicted = scored.whole().values("prediction");
    if (predicted instanceof Texts) {
      assertThat(outputs.get("prediction")).isEqualTo(cells(predicted));
      return;
    }
    double[] exported = numbers(outputs.get("prediction"), 0);
    for (int row = 0; row < exported.length; row++) {
      double own = predicted.numbers()[row];
      assertThat(exported[row]).isCloseTo(own, offset(TOLERANCE * Math.max(1, Math.abs(own))));
    }
  }

  static Map<String, Object[]> run(Model model, Table rows) {
    Map<String, Object[]> inputs = new HashMap<>();
    for (Column column : model.signature().requiredInputs()) {
      inputs.put(column.name(), cells(rows.whole().values(column.name())));
    }
    return run(model, inputs);
  }

  static Map<String, Object[]> run(Model model, Map<String, Object[]> inputs) {
    OrtEnvironment environment = OrtEnvironment.getEnvironment();
    Map<String, OnnxTensor> tensors = new HashMap<>();
    try (OrtSession session = open(model)) {
      for (Map.Entry<String, Object[]> input : inputs.entrySet()) {
        tensors.put(input.getKey(), OnnxTensor.createTensor(environment, input.getValue()));
      }
      Map<String, Object[]> outputs = new HashMap<>();
      try (OrtSession.Result result = session.run(tensors)) {
        for (var output : result) {
          outputs.put(output.getKey(), (Object[]) output.getValue().getValue());
        }
      }
      return outputs;
    } catch (OrtException failure) {
      throw new AssertionError(failure);
    } finally {
      tensors.values().forEach(OnnxTensor::close);
    }
  }

  static OrtSession open(Model model) throws OrtException {
    try (OrtSession.SessionOptions options = new OrtSession.SessionOptions()) {
      options.setIntraOpNumThreads(1);
      Path file = Files.createTempFile("model", ".onnx");
      OnnxFile.of(model).writeTo(file);
      byte[] bytes = Files.readAllBytes(file);
      Files.delete(file);
      return OrtEnvironment.getEnvironment().createSession(bytes, options);
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }

  /** A column as the documentation tells callers to give it. */
  static Object[] cells(Values values) {
    IntStream rows = IntStream.range(0, values.size());
    if (values instanceof Texts) {
      return rows.mapToObj(row -> new String[] {requireNonNullElse(values.text(row), "")})
          .toArray(String[][]::new);
    }
    return DoubleStream.of(values.numbers())
        .mapToObj(number -> new double[] {number})
        .toArray(double[][]::new);
  }

  static double[] numbers(Object[] rows, int column) {
    return Stream.of((double[][]) rows).mapToDouble(row -> row[column]).toArray();
  }
}
