package dev.opflow.engine.plan;

import dev.opflow.api.Port;
import dev.opflow.api.Trait;
import dev.opflow.api.table.Role;
import dev.opflow.api.table.Schema;
import dev.opflow.engine.components.Expansion;
import dev.opflow.engine.components.Ports;
import dev.opflow.engine.flow.Change;
import dev.opflow.engine.flow.Fix;
import dev.opflow.engine.flow.Node;
import dev.opflow.engine.flow.NodeIds;
import dev.opflow.engine.json.Json;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/** The edit that takes a node or a component out of its chain, and puts it in after the split. */
final class Reordering {
  private final Expansion expansion;
  private final Graph graph;
  private final Function<Outlet, Optional<Schema>> schemas;

  Reordering(Expansion expansion, Graph graph, Function<Outlet, Optional<Schema>> schemas) {
    this.expansion = expansion;
    this.graph = graph;
    this.schemas = schemas;
  }

  /** The edit, if the flow's own file has both, and one table alone passes through the learner. */
  Optional<Fix> of(String learner, String split) {
    String node = NodeIds.outermost(learner);
    Map<String, Node> stated = expansion.planned().flow().nodes();
    if (!stated.containsKey(node) || !stated.containsKey(split) || needs(node, split)) {
      return Optional.empty();
    }
    Ports ports = portsOf(node);
    List<Outlet> sources = graph.statedInputs(node).all();
    Optional<Port> input =
        ports.inputs().stream()
            .filter(Port.OfTable.class::isInstance)
            .findFirst()
            .filter(port -> !graph.statedInputs(node).at(port).isEmpty());
    if (input.isEmpty()
        || sources.size() != 1
        || ports.outputs().size() != 1
        || !(ports.outputs().getFirst() instanceof Port.OfTable output)) {
      return Optional.empty();
    }
    Outlet own = new Outlet(node, output.name());
    Outlet place = placeAfter(split);
    List<Change> changes = new ArrayList<>();
    changes.add(rewire(node, input.get().name(), List.of(place)));
    Map<Outlet, Outlet> moves = Map.of(own, sources.getFirst(), place, own);
    stated.keySet().stream()
        .filter(other -> !other.equals(node))
        .forEach(other -> changes.addAll(rewired(other, moves)));
    return Optional.of(new Fix("Move it after the split", changes));
  }

  private boolean needs(String node, String split) {
    return graph.withDescendants(List.of(split)).stream()
        .anyMatch(below -> NodeIds.isWithin(below, node));
  }

  private List<Change> rewired(String node, Map<Outlet, Outlet> moves) {
    return graph.statedInputs(node).byPort().entrySet().stream()
        .filter(input -> input.getValue().stream().anyMatch(moves::containsKey))
        .map(
            input ->
                rewire(
                    node,
                    input.getKey(),
                    input.getValue().stream().map(wire -> moves.getOrDefault(wire, wire)).toList()))
        .toList();
  }

  /**
   * The split's outlet or, if the next node names the label, that node's: the label is left alone.
   */
  private Outlet placeAfter(String split) {
    List<String> next = graph.consumers(split);
    boolean nextNamesLabel =
        next.size() == 1
            && NodeIds.parent(next.getFirst()).equals(NodeIds.TOP)
            && !graph.is(next.getFirst(), Trait.LEARNS)
            && !hasLabel(split)
            && hasLabel(next.getFirst());
    return firstOutlet(nextNamesLabel ? next.getFirst() : split).orElseThrow();
  }

  private boolean hasLabel(String node) {
    return firstOutlet(node)
        .flatMap(schemas)
        .flatMap(schema -> schema.find(Role.LABEL))
        .isPresent();
  }

  private Optional<Outlet> firstOutlet(String node) {
    return portsOf(node).outputs().stream().findFirst().map(port -> new Outlet(node, port.name()));
  }

  private Ports portsOf(String node) {
    return expansion.ports(expansion.flow().node(node)).orElse(new Ports(List.of(), List.of()));
  }

  private static Change rewire(String node, String port, List<Outlet> wires) {
    List<String> names = wires.stream().map(Outlet::toString).toList();
    return new Change(
        List.of("nodes", node, "inputs", port),
        Json.tree(names.size() == 1 ? names.getFirst() : names));
  }
}
