package dev.opflow.engine.components;

import dev.opflow.engine.flow.Flow;
import dev.opflow.engine.flow.Node;
import dev.opflow.engine.flow.NodeIds;
import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import tools.jackson.databind.node.ObjectNode;

/**
 * One use of one file, as it is flattened.
 *
 * @param id that of the node which uses it
 * @param valued its flow, with the values that its parameters have in this use
 * @param onlyFeeds whether it merely provides an example's input
 */
record Scope(String id, Component component, Flow valued, Folder folder, boolean onlyFeeds) {
  /** The flattened id of one of its nodes. */
  String idOf(Node node) {
    return NodeIds.inside(id, node.id());
  }

  /** One of its nodes with these settings, and with the ids and paths of the flattened flow. */
  Node place(Node node, ObjectNode settings) {
    if (id.equals(NodeIds.TOP)) {
      return node.withSettings(settings);
    }
    Map<String, List<String>> inputs = new LinkedHashMap<>();
    node.inputs().keySet().forEach(port -> inputs.put(port, wiresInto(node, port)));
    String operator = Component.isNamedBy(node) ? folder.resolve(node.operator()) : node.operator();
    return new Node(idOf(node), operator, node.version(), inputs, settings, node.bypass());
  }

  /** The wires into a port of one of its nodes, with flattened ids. */
  List<String> wiresInto(Node node, String port) {
    return node.inputs().getOrDefault(port, List.of()).stream()
        .map(wire -> NodeIds.inside(id, wire))
        .toList();
  }

  /** Those of its nodes that the given ones need, in their order. */
  List<Node> above(Collection<Node> nodes) {
    Set<String> reached = new HashSet<>();
    Deque<Node> open = new ArrayDeque<>(nodes);
    while (!open.isEmpty()) {
      open.remove().inputs().values().stream()
          .flatMap(List::stream)
          .map(wire -> wire.split("\\.", 2)[0])
          .filter(source -> valued.nodes().containsKey(source) && reached.add(source))
          .forEach(source -> open.add(valued.node(source)));
    }
    return valued.nodes().values().stream().filter(node -> reached.contains(node.id())).toList();
  }
}
