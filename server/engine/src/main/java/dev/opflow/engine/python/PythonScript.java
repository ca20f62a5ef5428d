package dev.opflow.engine.python;

import java.util.List;

/**
 * A flow in Python.
 *
 * @param remarks all in which the script is not the flow; its first lines say the same
 */
public record PythonScript(String text, List<Remark> remarks) {
  /**
   * Something that the user must know of a node's code.
   *
   * @param isLeftOut whether the node has no code at all
   */
  public record Remark(String node, boolean isLeftOut, String message) {
    @Override
    public String toString() {
      return "%s%s: %s".formatted(node, isLeftOut ? " (not exported)" : "", message);
    }
  }
}
