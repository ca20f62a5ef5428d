package dev.opflow.neural;

import dev.opflow.api.Workers;
import dev.opflow.api.onnx.Element;
import dev.opflow.api.onnx.OnnxPredictor;
import dev.opflow.api.onnx.OnnxRows;
import dev.opflow.api.onnx.Tensor;
import dev.opflow.api.table.Batch;
import dev.opflow.learning.ParallelPredictor;
import dev.opflow.learning.encoding.EncodedRows;
import dev.opflow.learning.encoding.Encoding;
import dev.opflow.learning.encoding.OnnxEncoding;
import dev.opflow.learning.encoding.Standardised;
import dev.opflow.learning.encoding.Target;
import dev.opflow.neural.network.Perceptron;
import java.util.ArrayList;
import java.util.List;

/**
 * A trained MLP: one network, or several whose outputs are averaged.
 *
 * @param share the factor on each network's outputs: 1 over their number, times any calibration
 */
public record Ensemble(List<Team> teams, double share, Target target)
    implements ParallelPredictor, OnnxPredictor {
  /** Few enough rows to share out evenly, and to notice a stop between them. */
  private static final int BLOCK_ROWS = 1_024;

  /** The networks that take the same inputs. */
  public record Team(Encoding encoding, List<Perceptron> networks) {}

  @Override
  public double[][] predict(Batch features, Workers workers) {
    double[][] answers = new double[target.outputs()][features.rowCount()];
    for (Team team : teams) {
      EncodedRows rows = team.encoding().encode(List.of(features), workers);
      workers.forEach(
          Math.ceilDiv(rows.rowCount(), BLOCK_ROWS),
          block -> {
            int from = block * BLOCK_ROWS;
            int to = Math.min(rows.rowCount(), from + BLOCK_ROWS);
            team.networks().forEach(network -> network.addOutputs(rows, from, to, share, answers));
          });
    }
    target.answer(answers);
    return answers;
  }

  @Override
  public boolean isSmooth() {
    return true;
  }

  @Override
  public Tensor toOnnx(OnnxRows features) {
    List<Tensor> outputs = new ArrayList<>();
    for (Team team : teams) {
      Tensor inputs =
          OnnxEncoding.inputs(team.encoding(), features, Element.FLOAT, Standardised.LIMIT);
      team.networks()
          .forEach(
              network -> outputs.add(OnnxPerceptron.outputs(network, inputs).as(Element.DOUBLE)));
    }
    Tensor mean = outputs.stream().reduce(Tensor::plus).orElseThrow().times(share);
    return target instanceof Target.OfNumbers numbers
        ? OnnxEncoding.decode(numbers, mean)
        : mean.apply("Softmax");
  }
}
