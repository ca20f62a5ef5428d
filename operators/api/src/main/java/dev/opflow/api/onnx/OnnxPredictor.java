package dev.opflow.api.onnx;

import dev.opflow.api.model.Predictor;

/** A predictor that can be written as ONNX. */
public interface OnnxPredictor extends Predictor {
  /**
   * What {@link #predict} does, in ONNX operators.
   *
   * @return doubles, with a column for each class's probability, or one with the numbers
   */
  Tensor toOnnx(OnnxRows features);
}
