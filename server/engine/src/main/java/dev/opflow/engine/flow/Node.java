package dev.opflow.engine.flow;

import java.util.List;
import java.util.Map;
import tools.jackson.databind.node.ObjectNode;

/**
 * One use of an operator, as the flow file states it.
 *
 * @param inputs for each port, the {@code NODE} or {@code NODE.PORT} that each wire comes from
 * @param bypass whether the node hands its table on instead of running
 */
public record Node(
    String id,
    String operator,
    int version,
    Map<String, List<String>> inputs,
    ObjectNode settings,
    boolean bypass) {
  /** This node with other wires. */
  public Node withInputs(Map<String, List<String>> newInputs) {
    return new Node(id, operator, version, newInputs, settings, bypass);
  }

  /** This node, not bypassed. */
  public Node enabled() {
    return new Node(id, operator, version, inputs, settings, false);
  }

  /** This node with other settings. */
  public Node withSettings(ObjectNode newSettings) {
    return new Node(id, operator, version, inputs, newSettings, bypass);
  }
}
