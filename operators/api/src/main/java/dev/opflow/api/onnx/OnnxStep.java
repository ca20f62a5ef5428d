package dev.opflow.api.onnx;

import dev.opflow.api.table.Step;
import java.util.Map;

/** A step that can be written as ONNX. A model with any other step is refused. */
public interface OnnxStep extends Step {
  /**
   * What {@link #apply} does, in ONNX operators.
   *
   * @return by name, the columns that it replaces or adds, in the form of {@link OnnxRows#cells}
   * @throws NotInOnnxException if ONNX cannot do what these particular settings ask
   */
  Map<String, Tensor> toOnnx(OnnxRows rows);
}
