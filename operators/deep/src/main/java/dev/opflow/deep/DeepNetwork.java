package dev.opflow.deep;

import dev.opflow.api.Workers;
import dev.opflow.api.model.Predictor;
import dev.opflow.api.table.Batch;
import dev.opflow.learning.encoding.EncodedRows;
import java.util.stream.IntStream;
import org.deeplearning4j.nn.conf.NeuralNetConfiguration;
import org.deeplearning4j.nn.graph.ComputationGraph;
import org.nd4j.linalg.api.buffer.DataType;
import org.nd4j.linalg.api.ndarray.INDArray;
import org.nd4j.linalg.factory.Nd4j;
import org.nd4j.linalg.lossfunctions.impl.LossMSE;

/**
 * A trained network as plain data.
 *
 * @param parameters in the order in which Deeplearning4j flattens them
 */
public record DeepNetwork(Blueprint blueprint, float[] parameters) implements Predictor {
  private static final int BLOCK_ROWS = 2_048;

  @Override
  public double[][] predict(Batch features) {
    return predict(features, Workers.SERIAL);
  }

  @Override
  public double[][] predict(Batch features, Workers workers) {
    Backend.load();
    ComputationGraph graph = graph();
    EncodedRows encoded = blueprint.inlets().encoding().encode(features);
    double[][] answers = new double[blueprint.target().outputs()][encoded.rowCount()];
    for (int first = 0; first < encoded.rowCount(); first += BLOCK_ROWS) {
      workers.checkCancelled();
      int[] rows =
          IntStream.range(first, Math.min(encoded.rowCount(), first + BLOCK_ROWS)).toArray();
      INDArray outputs = graph.outputSingle(blueprint.inlets().arrays(encoded, rows));
      for (int output = 0; output < answers.length; output++) {
        System.arraycopy(
            outputs.getColumn(output).toDoubleVector(), 0, answers[output], first, rows.length);
      }
    }
    blueprint.target().answer(answers);
    return answers;
  }

  @Override
  public boolean isSmooth() {
    return true;
  }

  /**
   * A graph serves one thread, so each call has its own. It works in 64 bits, since in 32 the
   * rounding of a row's answer would depend on how many rows come with it.
   */
  private ComputationGraph graph() {
    NeuralNetConfiguration.Builder shared =
        new NeuralNetConfiguration.Builder().dataType(DataType.DOUBLE);
    ComputationGraph graph = new ComputationGraph(blueprint.configure(shared, new LossMSE()));
    graph.init(Nd4j.create(parameters, 1, parameters.length).castTo(DataType.DOUBLE), false);
    return graph;
  }
}
