package dev.opflow.engine.plan;

import static java.util.Objects.requireNonNull;

import dev.opflow.api.Trait;
import dev.opflow.engine.catalog.Catalog;
import dev.opflow.engine.catalog.Definition;
import dev.opflow.engine.flow.Flow;
import dev.opflow.engine.flow.Nearest;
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

/** The nodes of a flow that are not bypassed, with their operators and wires. */
public final class Graph {
  private final Map<String, Definition> definitions = new HashMap<>();
  private final Map<String, Inputs<Outlet>> inputs = new LinkedHashMap<>();
  private final Map<String, List<String>> consumers = new HashMap<>();
  private final Set<String> order = new LinkedHashSet<>();

  /** Resolves the flow, and adds what is wrong with its structure to the problems. */
  Graph(Flow flow, Catalog catalog, List<Problem> problems) {
    Wiring wiring = new Wiring(flow, catalog, problems);
    for (Node node : flow.nodes().values()) {
      if (!node.bypass()) {
        Optional<Definition> definition = definitionOf(node, catalog, problems);
        definition.ifPresent(found -> definitions.put(node.id(), found));
        inputs.put(
            node.id(),
            definition.map(found -> wiring.of(node, found)).orElse(new Inputs<>(Map.of())));
      }
    }
    inputs
        .keySet()
        .forEach(
            id ->
                producers(id)
                    .forEach(
                        producer ->
                            consumers.computeIfAbsent(producer, _ -> new ArrayList<>()).add(id)));
    sort();
    reportCycles(problems);
  }

  /** Every node, each after those that it takes input from. Those in or below a cycle come last. */
  public List<String> order() {
    return List.copyOf(order);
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

  /** The wire that a node's rows flow in by. */
  public Optional<Outlet> mainInput(String node) {
    return definition(node)
        .flatMap(Definition::mainInput)
        .flatMap(port -> inputs(node).at(port).stream().findFirst());
  }

  /** The nodes that a node takes input from. */
  public List<String> producers(String node) {
    return inputs(node).all().stream().map(Outlet::node).distinct().toList();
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

  private static Optional<Definition> definitionOf(
      Node node, Catalog catalog, List<Problem> problems) {
    Optional<Definition> definition = catalog.find(node.operator());
    if (definition.isEmpty()) {
      problems.add(
          Problem.ofNode(
              node.id(),
              "The operator \"%s\" is not installed.%s"
                  .formatted(node.operator(), Nearest.hint(node.operator(), catalog.ids()))));
    } else if (node.version() != definition.get().description().version()) {
      problems.add(
          Problem.ofNode(
              node.id(),
              "The node was made for version %d of the operator \"%s\", and version %d is installed."
                  .formatted(
                      node.version(), node.operator(), definition.get().description().version())));
    }
    return definition;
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
