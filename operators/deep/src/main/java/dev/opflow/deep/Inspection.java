package dev.opflow.deep;

import dev.opflow.learning.report.Anatomy;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.deeplearning4j.nn.api.Layer;
import org.deeplearning4j.nn.graph.ComputationGraph;
import org.nd4j.linalg.api.ndarray.INDArray;
import org.nd4j.linalg.factory.Nd4j;

/** Reads a network's anatomy off its graph, which holds the gradient of that many rows. */
record Inspection(Blueprint blueprint, ComputationGraph graph, int rows) {
  private static final String WEIGHTS = "W";

  Anatomy anatomy() {
    List<Anatomy.Layer> layers = new ArrayList<>();
    Inlets inlets = blueprint.inlets();
    for (int column : inlets.embedded()) {
      String description = "embedding of " + inlets.encoding().columns().get(column).column();
      layers.add(
          layer(Blueprint.embeddingName(column), description, inlets.embeddingSizes()[column]));
    }
    int[] widths = blueprint.widths();
    List<String> names = new ArrayList<>();
    for (int index = 0; index < blueprint.layers().size(); index++) {
      names.add(Blueprint.layerName(index));
      layers.add(
          layer(names.getLast(), blueprint.layers().get(index).summary(), widths[index + 1]));
    }
    names.add(Blueprint.OUTPUT);
    layers.add(layer(Blueprint.OUTPUT, "output", blueprint.target().outputs()));
    long parameters = layers.stream().mapToLong(Anatomy.Layer::parameters).sum();
    return new Anatomy(inlets.names(), layers, firstWeights(names, widths[0]), 1, parameters);
  }

  private Anatomy.Layer layer(String name, String description, int units) {
    Layer layer = graph.getLayer(name);
    long learned =
        parametersOf(layer).entrySet().stream()
            .filter(
                entry -> layer.updaterDivideByMinibatch(entry.getKey())) // Not a running statistic.
            .mapToLong(entry -> entry.getValue().length())
            .sum();
    INDArray gradient = graph.gradient().getGradientFor(name + "_" + WEIGHTS);
    return new Anatomy.Layer(
        description,
        units,
        learned,
        gradient == null ? new float[0] : Nd4j.toFlattened(gradient).divi(rows).toFloatVector());
  }

  private double[][] firstWeights(List<String> names, int inputs) {
    return names.stream()
        .flatMap(name -> Stream.ofNullable(parametersOf(graph.getLayer(name)).get(WEIGHTS)))
        .findFirst()
        .filter(weights -> weights.rank() == 2 && weights.rows() == inputs)
        .map(INDArray::toDoubleMatrix)
        .orElse(new double[0][]);
  }

  private static Map<String, INDArray> parametersOf(Layer layer) {
    return layer.numParams() == 0 ? Map.of() : layer.paramTable();
  }
}
