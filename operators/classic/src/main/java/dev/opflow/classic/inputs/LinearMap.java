package dev.opflow.classic.inputs;

import dev.opflow.api.Workers;
import dev.opflow.api.table.Numbers;
import java.util.stream.Stream;

/** For each output, intercept + Σ weight × input. */
public record LinearMap(double[][] weights, double[] intercepts) {
  /** An array over the block's padded rows for each output. */
  public double[][] apply(Block block) {
    double[][] outputs = new double[intercepts.length][block.stride()];
    Kernels.combine(block.numbers(), block.stride(), this, outputs);
    for (int output = 0; output < outputs.length; output++) {
      block.addCategories(weights[output], outputs[output]);
    }
    return outputs;
  }

  /** The terms of these inputs alone, without the intercepts. */
  public LinearMap from(int[] inputs) {
    return new LinearMap(
        Stream.of(weights)
            .map(own -> new Numbers(own).take(inputs).numbers())
            .toArray(double[][]::new),
        new double[intercepts.length]);
  }

  /** An array over the rows for each output. */
  public double[][] apply(Cells cells, Workers workers) {
    double[][] outputs = new double[intercepts.length][cells.rowCount()];
    workers.forEach(
        cells.blockCount(),
        index -> {
          Block block = cells.borrow(index);
          double[][] scores = apply(block);
          for (int output = 0; output < outputs.length; output++) {

            System.arraycopy(scores[output], 0, outputs[output], block.start(), block.rows());
          }
        });
    return outputs;
  }
}
