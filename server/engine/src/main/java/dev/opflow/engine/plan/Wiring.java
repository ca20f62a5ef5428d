package dev.opflow.engine.plan;

import static java.util.Objects.requireNonNull;

import dev.opflow.api.Port;
import dev.opflow.engine.catalog.Cargo;
import dev.opflow.engine.components.Component;
import dev.opflow.engine.components.Expansion;
import dev.opflow.engine.components.Junctions;
import dev.opflow.engine.flow.Flow;
import dev.opflow.engine.flow.Nearest;
import dev.opflow.engine.flow.Node;
import dev.opflow.engine.flow.NodeIds;
import dev.opflow.engine.flow.Problem;
import dev.opflow.engine.node.Inputs;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Resolves each input of each node to the outlets that it names. */
final class Wiring {
  private final Expansion expansion;
  private final Flow flow;
  private final List<Problem> problems;
  private final Map<String, Inputs<Outlet>> resolved = new HashMap<>();
  private final Map<Outlet, Outlet> origins = new HashMap<>();

  Wiring(Expansion expansion, List<Problem> problems) {
    this.expansion = expansion;
    this.flow = expansion.flow();
    this.problems = problems;
  }

  /**
   * The wires into a node that lead somewhere within its own file. Each other one is reported,
   * once.
   */
  Inputs<Outlet> into(Node node) {
    return resolved.computeIfAbsent(
        node.id(),
        _ ->
            expansion
                .ports(node)
                .map(ports -> resolve(node, ports.inputs()))
                .orElse(new Inputs<>(Map.of())));
  }

  /**
   * Where an outlet's data is made, inside or outside components. If the way there is broken, it is
   * an outlet of the junction that has the problem.
   */
  Outlet origin(Outlet outlet) {
    if (!expansion.junctions().contains(outlet.node())) {
      return outlet;
    }
    Set<Outlet> passed = new HashSet<>();
    Outlet origin = follow(outlet, passed);
    passed.forEach(step -> origins.put(step, origin));
    return origin;
  }

  private Outlet follow(Outlet start, Set<Outlet> passed) {
    Outlet reached = start;
    while (!origins.containsKey(reached)) {
      Junctions.Inlet inlet =
          expansion.junctions().inletBehind(reached.node(), reached.port()).orElse(null);
      if (inlet == null) {
        return reached;
      } else if (!passed.add(reached)) {
        report(
            flow.node(reached.node()),
            "The wires form a cycle through this node. Remove one of them.");
        return reached;
      }
      List<Outlet> wires =
          into(flow.node(inlet.node())).byPort().getOrDefault(inlet.port(), List.of());
      if (wires.isEmpty()) {
        return new Outlet(inlet.node(), inlet.port());
      }
      reached = wires.getFirst();
    }
    return requireNonNull(origins.get(reached));
  }

  private Inputs<Outlet> resolve(Node node, List<Port> inputs) {
    List<String> names = inputs.stream().map(Port::name).toList();
    node.inputs().keySet().stream()
        .filter(name -> !names.contains(name))
        .forEach(name -> reportUnknownInput(node, name, names));

    Map<String, List<Outlet>> outlets = new LinkedHashMap<>();
    for (Port port : inputs) {
      List<String> wires = node.inputs().getOrDefault(port.name(), List.of());
      if (wires.isEmpty() && port.arity() != Port.Arity.OPTIONAL) {
        report(
            node,
            "The input \"%s\" is not connected. Wire a %s to it."
                .formatted(port.name(), Cargo.of(port)));
      } else if (wires.size() > 1 && port.arity() != Port.Arity.MANY) {
        report(
            node,
            "The input \"%s\" takes one wire, and has %d.".formatted(port.name(), wires.size()));
      }
      outlets.put(
          port.name(), wires.stream().flatMap(wire -> resolve(node, port, wire).stream()).toList());
    }
    return new Inputs<>(outlets);
  }

  private void reportUnknownInput(Node node, String name, List<String> names) {
    report(
        node,
        "The %s \"%s\" has no input \"%s\".%s"
            .formatted(
                Component.isNamedBy(node) ? "component" : "operator",
                node.operator(),
                name,
                Nearest.hint(name, names)));
  }

  /** Follows a wire back through any bypassed nodes. */
  private Optional<Outlet> resolve(Node node, Port input, String wire) {
    Set<String> passed = new HashSet<>();
    Optional<Outlet> outlet = outlet(node, input, wire);
    while (outlet.isPresent() && flow.node(outlet.get().node()).bypass()) {
      Node bypassed = flow.node(outlet.get().node());
      Optional<String> onward =
          passed.add(bypassed.id()) ? wireThrough(bypassed, input) : Optional.empty();
      if (onward.isEmpty()) {
        report(
            node,
            "The node \"%s\" is bypassed, and has no %s to hand on."
                .formatted(bypassed.id(), Cargo.of(input)));
      }
      outlet = onward.flatMap(next -> outlet(node, input, next));
    }
    return outlet;
  }

  private Optional<String> wireThrough(Node bypassed, Port wanted) {
    return expansion.ports(bypassed).stream()
        .flatMap(ports -> ports.inputs().stream())
        .filter(port -> Cargo.of(port) == Cargo.of(wanted))
        .limit(1)
        .flatMap(port -> bypassed.inputs().getOrDefault(port.name(), List.of()).stream())
        .findFirst();
  }

  private Optional<Outlet> outlet(Node node, Port input, String wire) {
    String[] parts = wire.split("\\.", 2);
    Node source = flow.nodes().get(parts[0]);
    if (source == null) {
      report(
          node,
          "The input \"%s\" names the node \"%s\", which does not exist.%s"
              .formatted(input.name(), parts[0], Nearest.hint(parts[0], siblingsOf(parts[0]))));
      return Optional.empty();
    }
    Optional<String> named = parts.length == 2 ? Optional.of(parts[1]) : Optional.empty();
    // A missing operator is that node's own problem.
    return expansion
        .ports(source)
        .map(ports -> output(node, input, source, ports.outputs(), named))
        .orElse(Optional.of(named.orElse(input.name())))
        .map(port -> new Outlet(source.id(), port));
  }

  private Optional<String> output(
      Node node, Port input, Node source, List<Port> outputs, Optional<String> named) {
    List<String> names = outputs.stream().map(Port::name).toList();
    if (named.isPresent() && !names.contains(named.get())) {
      report(
          node,
          "The node \"%s\" has no output \"%s\".%s"
              .formatted(source.id(), named.get(), Nearest.hint(named.get(), names)));
      return Optional.empty();
    }
    List<Port> offered =
        outputs.stream()
            .filter(port -> named.isEmpty() || named.get().equals(port.name()))
            .toList();
    Optional<String> fitting =
        offered.stream()
            .filter(port -> Cargo.of(port) == Cargo.of(input))
            .map(Port::name)
            .findFirst();
    if (fitting.isEmpty()) {
      String given = offered.isEmpty() ? "nothing" : "a " + Cargo.of(offered.getFirst());
      report(
          node,
          "The input \"%s\" takes a %s, but \"%s\" gives %s."
              .formatted(
                  input.name(),
                  Cargo.of(input),
                  source.id() + named.map("."::concat).orElse(""),
                  given));
    }
    return fitting;
  }

  private List<String> siblingsOf(String id) {
    String file = NodeIds.parent(id);
    return flow.nodes().keySet().stream()
        .filter(other -> NodeIds.parent(other).equals(file))
        .toList();
  }

  private void report(Node node, String message) {
    problems.add(Problem.ofNode(node.id(), message));
  }
}
