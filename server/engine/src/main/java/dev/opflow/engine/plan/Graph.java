package dev.opflow.engine.plan;

import static java.util.Objects.requireNonNull;

import dev.opflow.api.Port;
import dev.opflow.api.Trait;
import dev.opflow.engine.catalog.Definition;
import dev.opflow.engine.components.Expansion;
import dev.opflow.engine.components.Ports;
import dev.opflow.engine.components.Terminal;
import dev.opflow.engine.flow.Flow;
import dev.opflow.engine.flow.Node;
import dev.opflow.engine.flow.Problem;
import dev.opflow.engine.node.Inputs;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;

/**
 * The nodes of a flattened flow that are not bypassed, with their operators and wires. A wire leads
 * straight through the ports of components.
 */
public final class Graph {
  /**
   * The steps behind a column are followed by recursion, and thousands would overflow the stack.
   */
  private static final int MAX_CHAIN = 500;

  private static final Inputs<Outlet> NO_INPUTS = new Inputs<>(Map.of());

  private final Map<String, Definition> definitions = new HashMap<>();
  private final Map<String, Inputs<Outlet>> inputs = new LinkedHashMap<>();
  private final Map<String, List<String>> producers = new HashMap<>();
  private final Map<String, List<String>> consumers = new HashMap<>();
  private final Set<String> order = new LinkedHashSet<>();
  private final Map<String, Inputs<Outlet>> statedInputs = new HashMap<>();
  private final Map<String, Map<String, Outlet>> origins = new HashMap<>();

  /** Resolves the flow, and adds what is wrong with its structure to the problems. */
  Graph(Expansion expansion, List<Problem> problems) {
    Wiring wiring = new Wiring(expansion, problems);
    for (Node node : expansion.flow().nodes().values()) {
      if (node.bypass()) {
        continue;
      }
      Inputs<Outlet> wires = wiring.into(node);
      statedInputs.put(node.id(), wires);
      if (expansion.junctions().contains(node.id())) {
        origins.put(node.id(), originsOf(node, expansion.ports(node).orElseThrow(), wiring));
      } else {
        expansion.definition(node).ifPresent(found -> definitions.put(node.id(), found));
        inputs.put(node.id(), wires.map(wiring::origin));
      }
    }
    addBrokenJunctions();
    inputs.forEach(this::link);
    sort();
    reportLongChains(problems);
    reportCycles(problems);
  }

  /** Every node, each after those that it takes input from. Those in or below a cycle come last. */
  public List<String> order() {
    return List.copyOf(order);
  }

  /** A node and all that it needs, each after those that it takes input from. */
  public List<String> orderUpTo(String node) {
    return order.stream().filter(withAncestors(List.of(node))::contains).toList();
  }

  /** A node's operator, if it is installed. */
  public Optional<Definition> definition(String node) {
    return Optional.ofNullable(definitions.get(node));
  }

  /** Whether a node's operator has the trait. */
  public boolean is(String node, Trait trait) {
    return definition(node).filter(definition -> definition.is(trait)).isPresent();
  }

  /** The wires into a node. */
  public Inputs<Outlet> inputs(String node) {
    return requireNonNull(inputs.get(node), node);
  }

  /** Where each output of a component, or of one of its ports, is made. Other nodes have none. */
  public Map<String, Outlet> origins(String node) {
    return origins.getOrDefault(node, Map.of());
  }

  /** The wire that a node's rows flow in by. */
  public Optional<Outlet> mainInput(String node) {
    return definition(node)
        .flatMap(Definition::mainInput)
        .flatMap(port -> inputs(node).at(port).stream().findFirst());
  }

  /** The nodes that a node takes input from. */
  public List<String> producers(String node) {
    return requireNonNull(producers.get(node), node);
  }

  /** The nodes that take input from a node. */
  public List<String> consumers(String node) {
    return consumers.getOrDefault(node, List.of());
  }

  /** These nodes, and all that they need. */
  public Set<String> withAncestors(Collection<String> nodes) {
    return reach(nodes, this::producers);
  }

  /** These nodes, and all that need them. */
  public Set<String> withDescendants(Collection<String> nodes) {
    return reach(nodes, this::consumers);
  }

  /** These nodes, and all that can be reached from them by the given steps. */
  static Set<String> reach(Collection<String> nodes, Function<String, List<String>> next) {
    Set<String> reached = new LinkedHashSet<>(nodes);
    Deque<String> open = new ArrayDeque<>(reached);
    while (!open.isEmpty()) {
      next.apply(open.remove()).stream().filter(reached::add).forEach(open::add);
    }
    return reached;
  }

  /** The wires into a node as its file has them, which may start at a component or at a port. */
  Inputs<Outlet> statedInputs(String node) {
    return statedInputs.getOrDefault(node, NO_INPUTS);
  }

  /** A flattened flow without the junctions that this graph leads through, and wired past them. */
  Flow nodesOf(Expansion expansion) {
    Map<String, Node> nodes = new LinkedHashMap<>(expansion.flow().nodes());
    nodes.keySet().removeIf(id -> origins.containsKey(id) && !inputs.containsKey(id));
    if (!origins.isEmpty()) {
      nodes.replaceAll((id, node) -> definitions.containsKey(id) ? wiredPastJunctions(node) : node);
    }
    return expansion.flow().withNodes(nodes);
  }

  private Node wiredPastJunctions(Node node) {
    Inputs<Outlet> wires = inputs(node.id());
    return wires.equals(statedInputs(node.id()))
        ? node
        : node.withInputs(wires.map(Outlet::toString).byPort());
  }

  /** A component's output port has no output of its own, and shows what it takes. */
  private static Map<String, Outlet> originsOf(Node junction, Ports ports, Wiring wiring) {
    Map<String, Outlet> origins = new LinkedHashMap<>();
    if (Terminal.of(junction).filter(kind -> !kind.isInput()).isPresent()) {
      wiring
          .into(junction)
          .byPort()
          .forEach((port, wires) -> wires.forEach(wire -> origins.put(port, wiring.origin(wire))));
    }
    for (Port port : ports.outputs()) {
      origins.put(port.name(), wiring.origin(new Outlet(junction.id(), port.name())));
    }
    return origins;
  }

  /**
   * A junction where a wire ends stands in the graph, so that its problem holds up what follows.
   */
  private void addBrokenJunctions() {
    origins.values().stream()
        .flatMap(byPort -> byPort.values().stream())
        .forEach(origin -> inputs.putIfAbsent(origin.node(), NO_INPUTS));
  }

  private void link(String node, Inputs<Outlet> wires) {
    List<String> above = wires.all().stream().map(Outlet::node).distinct().toList();
    producers.put(node, above);
    above.forEach(
        producer -> consumers.computeIfAbsent(producer, _ -> new ArrayList<>()).add(node));
  }

  private void sort() {
    Deque<String> open =
        new ArrayDeque<>(inputs.keySet().stream().filter(id -> producers(id).isEmpty()).toList());
    while (!open.isEmpty()) {
      String id = open.remove();
      order.add(id);
      consumers(id).stream()
          .filter(consumer -> order.containsAll(producers(consumer)))
          .forEach(open::add);
    }
  }

  private void reportLongChains(List<Problem> problems) {
    Map<String, Integer> lengths = new HashMap<>();
    for (String id : order) {
      int length =
          1
              + producers(id).stream()
                  .mapToInt(above -> lengths.getOrDefault(above, 0))
                  .max()
                  .orElse(0);
      lengths.put(id, length);
      if (length == MAX_CHAIN + 1) {
        problems.add(
            Problem.ofNode(
                id,
                "This node follows %d others in one chain, which is the limit. Let one node treat many columns."
                    .formatted(MAX_CHAIN)));
      }
    }
  }

  private void reportCycles(List<Problem> problems) {
    Set<String> reported = new HashSet<>();
    for (String id : inputs.keySet()) {
      if (order.add(id) && !reported.contains(id) && withAncestors(producers(id)).contains(id)) {
        Set<String> cycle = withDescendants(List.of(id));
        cycle.retainAll(withAncestors(List.of(id)));
        reported.addAll(cycle);
        problems.add(
            Problem.ofNode(
                id,
                "The wires form a cycle through \"%s\". Remove one of them."
                    .formatted(String.join("\", \"", cycle))));
      }
    }
  }
}
