package dev.opflow.api.python;

/**
 * A script cannot do what a node does. The script and the terminal say so, with the node's name.
 */
public final class NotInPythonException extends RuntimeException {
  private static final long serialVersionUID = 1;

  /** With the reason, in whole sentences. */
  public NotInPythonException(String reason) {
    super(reason);
  }
}
