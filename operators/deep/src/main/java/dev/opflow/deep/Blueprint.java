package dev.opflow.deep;

import dev.opflow.deep.parts.DeepLayer;
import dev.opflow.learning.encoding.Target;
import java.util.ArrayList;
import java.util.List;
import org.deeplearning4j.nn.conf.ComputationGraphConfiguration;
import org.deeplearning4j.nn.conf.NeuralNetConfiguration;
import org.deeplearning4j.nn.conf.graph.MergeVertex;
import org.deeplearning4j.nn.conf.inputs.InputType;
import org.deeplearning4j.nn.conf.layers.EmbeddingLayer;
import org.deeplearning4j.nn.conf.layers.Layer;
import org.deeplearning4j.nn.conf.layers.OutputLayer;
import org.deeplearning4j.nn.weights.WeightInit;
import org.nd4j.linalg.activations.Activation;
import org.nd4j.linalg.lossfunctions.ILossFunction;

/** The shape of a network. Its outputs are plain sums, which the target turns into answers. */
public record Blueprint(Inlets inlets, List<DeepLayer> layers, Target target) {
  static final String OUTPUT = "output";

  private static final String DIRECT = "direct";
  private static final String MERGED = "merged";

  /** The name in the graph of a column's embedding. */
  static String embeddingName(int column) {
    return "embedding" + column;
  }

  /** The name in the graph of a hidden layer. */
  static String layerName(int index) {
    return "layer" + index;
  }

  /** The graph for Deeplearning4j, with these settings for all its layers. */
  ComputationGraphConfiguration configure(
      NeuralNetConfiguration.Builder shared, ILossFunction loss) {
    ComputationGraphConfiguration.GraphBuilder graph =
        shared.activation(Activation.IDENTITY).weightInit(WeightInit.XAVIER).graphBuilder();
    String previous = addInlets(graph);
    int[] widths = widths();
    for (int index = 0; index < layers.size(); index++) {
      graph.addLayer(layerName(index), hidden(index, widths[index]), previous);
      previous = layerName(index);
    }
    return graph
        .addLayer(
            OUTPUT,
            new OutputLayer.Builder(loss)
                .activation(Activation.IDENTITY)
                .nIn(widths[layers.size()])
                .nOut(target.outputs())
                .build(),
            previous)
        .setOutputs(OUTPUT)
        .validateOutputLayerConfig(false)
        .build();
  }

  /** The number of values that go into each hidden layer, and last into the output layer. */
  int[] widths() {
    int[] widths = new int[layers.size() + 1];
    widths[0] = inlets.names().size();
    for (int index = 0; index < layers.size(); index++) {
      InputType output =
          hidden(index, widths[index]).getOutputType(index, InputType.feedForward(widths[index]));
      widths[index + 1] = Math.toIntExact(output.arrayElementsPerExample());
    }
    return widths;
  }

  private Layer hidden(int index, int inputs) {
    Layer layer = layers.get(index).configure(inputs);
    layer.setNIn(InputType.feedForward(inputs), false);
    return layer;
  }

  /** Adds the inputs and their embeddings, and gives the name of the vertex where they meet. */
  private String addInlets(ComputationGraphConfiguration.GraphBuilder graph) {

    List<String> sources = new ArrayList<>();
    if (inlets.directWidth() > 0) {
      graph.addInputs(DIRECT);

      sources.add(DIRECT);
    }
    for (int column : inlets.embedded()) {
      String indexes = "indexes" + column;
      Layer embedding =
          new EmbeddingLayer.Builder()
              .nIn(inlets.unknownIndex(column) + 1)
              .nOut(inlets.embeddingSizes()[column])
              .build();
      graph.addInputs(indexes).addLayer(embeddingName(column), embedding, indexes);

      sources.add(embeddingName(column));
    }

    if (sources.size() == 1) {
      return sources.getFirst();
    }
    graph.addVertex(MERGED, new MergeVertex(), sources.toArray(String[]::new));
    return MERGED;
  }
}
