package dev.opflow.neural;

import dev.opflow.api.Workers;
import dev.opflow.api.model.Predictor;
import dev.opflow.api.table.Batch;
import dev.opflow.learning.encoding.EncodedRows;
import dev.opflow.learning.encoding.Encoding;
import dev.opflow.learning.encoding.Target;
import dev.opflow.neural.network.Perceptron;
import java.util.List;

/** A trained MLP: one network, or several whose outputs are averaged. */
public record Ensemble(Encoding encoding, List<Perceptron> networks, Target target)
    implements Predictor {
  /** Few enough rows to share out evenly, and to notice a stop between them. */
  private static final int BLOCK_ROWS = 1_024;

  @Override
  public double[][] predict(Batch features) {
    return predict(features, Workers.SERIAL);
  }

  @Override
  public double[][] predict(Batch features, Workers workers) {
    EncodedRows rows = encoding.encode(features);
    double[][] answers = new double[target.outputs()][rows.rowCount()];
    workers.forEach(
        Math.ceilDiv(rows.rowCount(), BLOCK_ROWS),
        block -> {
          int from = block * BLOCK_ROWS;
          int to = Math.min(rows.rowCount(), from + BLOCK_ROWS);
          networks.forEach(
              network -> network.addOutputs(rows, from, to, 1.0 / networks.size(), answers));
        });
    target.answer(answers);
    return answers;
  }

  @Override
  public boolean isSmooth() {
    return true;
  }
}
