package dev.opflow.learning;

import dev.opflow.api.Workers;
import dev.opflow.api.model.Predictor;
import dev.opflow.api.table.Batch;

/** A predictor that shares its rows among the workers, and can be stopped. */
public interface ParallelPredictor extends Predictor {
  @Override
  double[][] predict(Batch features, Workers workers);

  @Override
  default double[][] predict(Batch features) {
    return predict(features, Workers.SERIAL);
  }
}
