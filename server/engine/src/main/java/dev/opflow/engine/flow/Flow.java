package dev.opflow.engine.flow;

import static java.util.Objects.requireNonNull;

import java.util.LinkedHashMap;
import java.util.Map;
import tools.jackson.databind.JsonNode;

/** What a flow file means. Its layout and notes never affect a result, and are not here. */
public record Flow(String name, long seed, Map<String, Node> nodes) {
  /** The node of that id, which must exist. */
  public Node node(String id) {
    return requireNonNull(nodes.get(id), id);
  }

  /**
   * This flow with one setting changed.
   *
   * @param address {@code NODE.SETTING}
   * @throws InvalidFlowException if there is no such node
   */
  public Flow withSetting(String address, JsonNode value) {
    int dot = address.indexOf('.');
    if (dot < 0) {
      throw new InvalidFlowException(
          "\"%s\" does not name a setting. Write NODE.SETTING.".formatted(address));
    }
    String id = address.substring(0, dot);
    if (!nodes.containsKey(id)) {
      throw new InvalidFlowException(
          "The flow has no node \"%s\".%s".formatted(id, Nearest.hint(id, nodes.keySet())));
    }
    Map<String, Node> changed = new LinkedHashMap<>(nodes);
    changed.put(id, node(id).withSetting(address.substring(dot + 1), value));
    return new Flow(name, seed, changed);
  }
}
