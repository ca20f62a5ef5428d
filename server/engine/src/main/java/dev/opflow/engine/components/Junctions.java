package dev.opflow.engine.components;

import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/**
 * The nodes of a flattened flow that only lead wires on: the uses of components, and their ports.
 */
public final class Junctions {
  private final Map<String, Ports> ports = new HashMap<>();
  private final Map<Inlet, Inlet> passages = new HashMap<>();

  /** An input of a node. */
  public record Inlet(String node, String port) {}

  /** A node's ports, if it is a junction. */
  public Optional<Ports> ports(String node) {
    return Optional.ofNullable(ports.get(node));
  }

  /** Whether a node is a junction. */
  public boolean contains(String node) {
    return ports.containsKey(node);
  }

  /** The input whose wire an output of a junction hands on, if there is one. */
  public Optional<Inlet> inletBehind(String node, String output) {
    return Optional.ofNullable(passages.get(new Inlet(node, output)));
  }

  void add(String node, Ports own) {
    ports.put(node, own);
  }

  void lead(String node, String output, Inlet inlet) {
    passages.put(new Inlet(node, output), inlet);
  }
}
