package dev.opflow.engine.python;

import java.util.List;

/**
 * A flow in Python.
 *
 * @param caveats all in which the script is not the flow; its first lines say the same
 */
public record PythonScript(String text, List<Caveat> caveats) {
  /**
   * Something that the user must know of a node's code.
   *
   * @param isLeftOut whether the node has no code at all
   */
  public record Caveat(String node, boolean isLeftOut, String message) {
    @Override
    public String toString() {
      return "%s%s: %s".formatted(node, isLeftOut ? " (not exported)" : "", message);
    }
  }
}
