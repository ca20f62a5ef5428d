package dev.opflow.classic.linear;

import dev.opflow.api.Workers;
import dev.opflow.api.onnx.OnnxPredictor;
import dev.opflow.api.onnx.OnnxRows;
import dev.opflow.api.onnx.Tensor;
import dev.opflow.api.table.Batch;
import dev.opflow.classic.inputs.Answers;
import dev.opflow.classic.inputs.Cells;
import dev.opflow.classic.inputs.ClassicOnnx;
import dev.opflow.classic.inputs.LinearMap;
import dev.opflow.learning.ParallelPredictor;
import dev.opflow.learning.encoding.Encoding;
import dev.opflow.learning.encoding.Target;

/** Scores that are linear in the encoded inputs: a number, or the logits of classes. */
public record LinearModel(Encoding encoding, LinearMap scores, Target target)
    implements ParallelPredictor, OnnxPredictor {
  @Override
  public double[][] predict(Batch features, Workers workers) {
    return Answers.ofScores(target, scores.apply(Cells.of(encoding, features, workers), workers));
  }

  @Override
  public boolean isSmooth() {
    return true;
  }

  @Override
  public Tensor toOnnx(OnnxRows features) {
    return ClassicOnnx.ofScores(
        target, ClassicOnnx.apply(scores, ClassicOnnx.inputs(encoding, features)));
  }
}
