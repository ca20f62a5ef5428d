package dev.opflow.deep;

import static java.util.Objects.requireNonNullElseGet;

import dev.opflow.learning.encoding.EncodedRows;
import java.util.Deque;
import java.util.concurrent.ConcurrentLinkedDeque;
import org.deeplearning4j.nn.conf.NeuralNetConfiguration;
import org.deeplearning4j.nn.graph.ComputationGraph;
import org.nd4j.linalg.api.buffer.DataType;
import org.nd4j.linalg.api.ndarray.INDArray;
import org.nd4j.linalg.factory.Nd4j;
import org.nd4j.linalg.lossfunctions.impl.LossMSE;

/** Runs any layers, a plugin's too, on Deeplearning4j. */
final class GraphForward implements Forward {
  private static final int BLOCK_ROWS = 2_048;

  private final Blueprint blueprint;
  private final INDArray parameters;

  /** A graph serves one thread at a time, and is kept for the next. All share the parameters. */
  private final Deque<ComputationGraph> idle = new ConcurrentLinkedDeque<>();

  GraphForward(Blueprint blueprint, float[] parameters) {
    Backend.load();
    this.blueprint = blueprint;
    this.parameters = Nd4j.create(parameters, 1, parameters.length).castTo(DataType.DOUBLE);
  }

  @Override
  public double[][] outputs(EncodedRows encoded, int[] rows) {
    Backend.load();
    ComputationGraph graph = requireNonNullElseGet(idle.poll(), this::newGraph);
    double[][] outputs =
        graph.outputSingle(blueprint.inlets().arrays(encoded, rows)).toDoubleMatrix();
    idle.push(graph);
    return outputs;
  }

  @Override
  public int blockRows() {
    return BLOCK_ROWS;
  }

  private ComputationGraph newGraph() {
    NeuralNetConfiguration.Builder shared =
        new NeuralNetConfiguration.Builder().dataType(DataType.DOUBLE);
    ComputationGraph graph = new ComputationGraph(blueprint.configure(shared, new LossMSE()));
    graph.init(parameters, false);
    return graph;
  }
}
