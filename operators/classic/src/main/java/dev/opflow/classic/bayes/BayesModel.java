package dev.opflow.classic.bayes;

import dev.opflow.api.Workers;
import dev.opflow.api.onnx.OnnxPredictor;
import dev.opflow.api.onnx.OnnxRows;
import dev.opflow.api.onnx.Tensor;
import dev.opflow.api.table.Batch;
import dev.opflow.classic.inputs.Answers;
import dev.opflow.classic.inputs.Cells;
import dev.opflow.learning.ParallelPredictor;
import dev.opflow.learning.encoding.Encoding;
import java.util.Arrays;
import java.util.List;

/** The share of each class, and the evidence of each column of the encoding. */
public record BayesModel(Encoding encoding, double[] priors, List<Evidence> evidence)
    implements ParallelPredictor, OnnxPredictor {
  private static final int BLOCK_ROWS = 1_024;

  @Override
  public double[][] predict(Batch features, Workers workers) {
    Cells cells = Cells.of(encoding, features, workers);
    double[][] probabilities = new double[priors.length][cells.rowCount()];
    workers.forEach(
        Math.ceilDiv(cells.rowCount(), BLOCK_ROWS),
        block -> {
          int start = block * BLOCK_ROWS;
          int rows = Math.min(cells.rowCount() - start, BLOCK_ROWS);
          double[][] logs = new double[priors.length][rows];
          for (int index = 0; index < priors.length; index++) {
            Arrays.fill(logs[index], Math.log(priors[index]));
          }
          for (int column = 0; column < evidence.size(); column++) {
            evidence.get(column).addTo(logs, cells.columns()[column], start);
          }
          Answers.toProbabilities(logs, 0, rows);
          for (int index = 0; index < priors.length; index++) {
            System.arraycopy(logs[index], 0, probabilities[index], start, rows);
          }
        });
    return probabilities;
  }

  @Override
  public boolean isSmooth() {
    return true;
  }

  @Override
  public Tensor toOnnx(OnnxRows features) {
    return OnnxBayes.probabilities(this, features);
  }
}
