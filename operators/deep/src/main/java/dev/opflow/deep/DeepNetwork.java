package dev.opflow.deep;

import dev.opflow.api.Workers;
import dev.opflow.api.table.Batch;
import dev.opflow.learning.ParallelPredictor;
import dev.opflow.learning.encoding.EncodedRows;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.WeakHashMap;
import java.util.stream.IntStream;

/**
 * A trained network as plain data.
 *
 * @param parameters in the order in which Deeplearning4j flattens them
 */
public record DeepNetwork(Blueprint blueprint, float[] parameters) implements ParallelPredictor {
  /** Each network is made ready once, and stays so for as long as its parameters are in use. */
  private static final Map<float[], Forward> READY =
      Collections.synchronizedMap(new WeakHashMap<>());

  @Override
  public double[][] predict(Batch features, Workers workers) {
    Forward forward = forward();
    EncodedRows encoded = blueprint.inlets().encoding().encode(List.of(features), workers);
    double[][] answers = new double[blueprint.target().outputs()][encoded.rowCount()];
    int blockRows = forward.blockRows();
    workers.forEach(
        Math.ceilDiv(encoded.rowCount(), blockRows),
        block -> {
          int first = block * blockRows;
          int[] rows =
              IntStream.range(first, Math.min(encoded.rowCount(), first + blockRows)).toArray();
          double[][] outputs = forward.outputs(encoded, rows);
          for (int place = 0; place < rows.length; place++) {
            for (int output = 0; output < answers.length; output++) {
              answers[output][first + place] = outputs[place][output];
            }
          }
        });
    blueprint.target().answer(answers);
    return answers;
  }

  @Override
  public boolean isSmooth() {
    return true;
  }

  private Forward forward() {
    Forward ready = READY.get(parameters);
    if (ready == null) {
      // Outside the map's lock, so that other networks go on answering while ND4J loads.
      ready =
          PlainForward.knows(blueprint)
              ? new PlainForward(blueprint, parameters)
              : new GraphForward(blueprint, parameters);
      READY.put(parameters, ready);
    }
    return ready;
  }
}
