package dev.opflow.neural;

import dev.opflow.api.Workers;
import dev.opflow.api.onnx.Element;
import dev.opflow.api.onnx.OnnxPredictor;
import dev.opflow.api.onnx.OnnxRows;
import dev.opflow.api.onnx.Tensor;
import dev.opflow.api.table.Batch;
import dev.opflow.api.table.Values;
import dev.opflow.learning.ParallelPredictor;
import dev.opflow.learning.encoding.EncodedRows;
import dev.opflow.learning.encoding.Encoding;
import dev.opflow.learning.encoding.OnnxEncoding;
import dev.opflow.learning.encoding.Standardised;
import dev.opflow.learning.encoding.Target;
import dev.opflow.neural.network.Perceptron;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.Function;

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
      inBlocks(
          rows.rowCount(),
          workers,
          (from, to) ->
              team.networks()
                  .forEach(network -> network.addOutputs(rows, from, to, share, answers)));
    }
    target.answer(answers);
    return answers;
  }

  @Override
  public Function<Map<String, Values>, double[][]> varying(Batch features, Workers workers) {
    if (!teams.stream().allMatch(FirstSums::pays)) {
      return ParallelPredictor.super.varying(features, workers);
    }
    List<FirstSums> known =
        teams.stream().map(team -> new FirstSums(team, features, workers)).toList();
    return changes -> {
      double[][] answers = new double[target.outputs()][features.rowCount()];
      known.forEach(sums -> sums.addOutputs(changes, share, answers));
      target.answer(answers);
      return answers;
    };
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

  /** Shares the rows among the workers. A task gets its first row, and the one after its last. */
  static void inBlocks(int rows, Workers workers, BiConsumer<Integer, Integer> task) {
    workers.forEach(
        Math.ceilDiv(rows, BLOCK_ROWS),
        block -> task.accept(block * BLOCK_ROWS, Math.min(rows, (block + 1) * BLOCK_ROWS)));
  }
}
