package dev.opflow.classic.unsupervised;

import dev.opflow.api.onnx.OnnxRows;
import dev.opflow.api.onnx.Tensor;
import dev.opflow.api.table.Step;
import dev.opflow.classic.inputs.ClassicOnnx;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Principal components and clusters in ONNX operators. */
final class OnnxUnsupervised {
  private OnnxUnsupervised() {}

  static Map<String, Tensor> of(Pca.Projection step, OnnxRows rows) {
    Tensor scores = ClassicOnnx.apply(step.components(), ClassicOnnx.inputs(step.encoding(), rows));
    Map<String, Tensor> added = new HashMap<>();
    for (String name : addedNames(step, rows, step.components().intercepts().length)) {
      added.put(name, scores.columns(added.size()));
    }
    return added;
  }

  static Map<String, Tensor> of(KMeans.Assignment step, OnnxRows rows) {
    Tensor inputs = ClassicOnnx.inputs(step.encoding(), rows);
    Tensor offsets = ClassicOnnx.apply(new Centres(step.centres()).offsets(), inputs);
    String[] clusters = new String[step.centres().length];
    Arrays.setAll(clusters, KMeans::nameOf);
    Tensor nearest = Tensor.of(clusters).at(offsets.apply("Neg").indexOfGreatest());
    if (!step.addsDistance()) {
      return Map.of(addedNames(step, rows, 1).getFirst(), nearest);
    }
    Tensor length = inputs.times(inputs).reduce("ReduceSum");
    Tensor squared = length.plus(offsets.reduce("ReduceMin"));
    Tensor distance =
        squared.keep(squared.test("Greater", length.times(Centres.ROUNDING)), 0).apply("Sqrt");
    List<String> names = addedNames(step, rows, 2);
    return Map.of(names.getFirst(), nearest, names.getLast(), distance);
  }

  /** The step itself says what its last columns are called. */
  private static List<String> addedNames(Step step, OnnxRows rows, int count) {
    List<String> names = step.apply(rows.empty()).names();
    return names.subList(names.size() - count, names.size());
  }
}
