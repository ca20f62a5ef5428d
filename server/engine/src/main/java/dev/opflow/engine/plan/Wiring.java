package dev.opflow.engine.plan;

import dev.opflow.api.Port;
import dev.opflow.engine.catalog.Cargo;
import dev.opflow.engine.catalog.Catalog;
import dev.opflow.engine.catalog.Definition;
import dev.opflow.engine.flow.Flow;
import dev.opflow.engine.flow.Nearest;
import dev.opflow.engine.flow.Node;
import dev.opflow.engine.flow.Problem;
import dev.opflow.engine.node.Inputs;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Resolves each input of each node to the outlets that it names. */
final class Wiring {
  private final Flow flow;
  private final Catalog catalog;
  private final List<Problem> problems;

  Wiring(Flow flow, Catalog catalog, List<Problem> problems) {
    this.flow = flow;
    this.catalog = catalog;
    this.problems = problems;
  }

  /** The wires into a node that lead somewhere. Each other one is reported. */
  Inputs<Outlet> of(Node node, Definition definition) {
    List<String> names = definition.operator().inputs().stream().map(Port::name).toList();
    node.inputs().keySet().stream()
        .filter(name -> !names.contains(name))
        .forEach(
            name ->
                report(
                    node,
                    "The operator \"%s\" has no input \"%s\".%s"
                        .formatted(definition.id(), name, Nearest.hint(name, names))));

    Map<String, List<Outlet>> outlets = new LinkedHashMap<>();
    for (Port port : definition.operator().inputs()) {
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
    return catalog.find(bypassed.operator()).stream()
        .flatMap(definition -> definition.operator().inputs().stream())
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
              .formatted(input.name(), parts[0], Nearest.hint(parts[0], flow.nodes().keySet())));
      return Optional.empty();
    }
    Optional<String> named = parts.length == 2 ? Optional.of(parts[1]) : Optional.empty();
    // A missing operator is that node's own problem.
    return catalog
        .find(source.operator())
        .map(definition -> output(node, input, source, definition.operator().outputs(), named))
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

  private void report(Node node, String message) {
    problems.add(Problem.ofNode(node.id(), message));
  }
}
