package dev.opflow.api.onnx;

/** ONNX cannot do what a step does. The user hears of it with the operator's and column's names. */
public final class NotInOnnxException extends RuntimeException {
  private static final long serialVersionUID = 1;

  /** With the end of the sentence "ONNX cannot …", such as "replace pieces of text". */
  public NotInOnnxException(String what) {
    super(what);
  }
}
