package dev.opflow.engine.plan;

import dev.opflow.api.Port;
import dev.opflow.api.Trait;
import dev.opflow.api.table.Role;
import dev.opflow.api.table.Schema;
import dev.opflow.engine.catalog.Definition;
import dev.opflow.engine.flow.Change;
import dev.opflow.engine.flow.Fix;
import dev.opflow.engine.flow.Problem;
import dev.opflow.engine.json.Json;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;

/** Refuses learning upstream of a split, where it would see the rows that are meant to test it. */
final class LeakCheck {
  private final Graph graph;
  private final Function<Outlet, Optional<Schema>> schemas;

  LeakCheck(Graph graph, Function<Outlet, Optional<Schema>> schemas) {
    this.graph = graph;
    this.schemas = schemas;
  }

  List<Problem> problems() {
    Map<String, Problem> byLearner = new LinkedHashMap<>();
    for (String split : graph.order()) {
      if (graph.is(split, Trait.SPLITS)) {
        learnersUpstream(split)
            .forEach(learner -> byLearner.computeIfAbsent(learner, _ -> problem(learner, split)));
      }
    }
    return List.copyOf(byLearner.values());
  }

  /** Nodes whose learning reaches the split, and which learned from rows that also reach it. */
  private List<String> learnersUpstream(String split) {
    Set<String> feedingRows = Graph.reach(tableProducers(split), this::tableProducers);
    return graph.withAncestors(graph.producers(split)).stream()
        .filter(node -> graph.is(node, Trait.LEARNS))
        .filter(
            node ->
                !Collections.disjoint(
                    feedingRows, Graph.reach(List.of(node), this::tableProducers)))
        .toList();
  }

  private List<String> tableProducers(String node) {
    return graph.definition(node).stream()
        .flatMap(definition -> definition.operator().inputs().stream())
        .filter(Port.OfTable.class::isInstance)
        .flatMap(port -> graph.inputs(node).at(port).stream())
        .map(Outlet::node)
        .toList();
  }

  private Problem problem(String learner, String split) {
    String message =
        "\"%s\" learns from its rows before \"%s\" sets the test rows aside, so the test scores would be too good. Move it after the split."
            .formatted(learner, split);
    return Problem.ofNode(learner, message).withFix(move(learner, split));
  }

  /** Takes a node out of its chain, and puts it in after the split. */
  private Optional<Fix> move(String node, String split) {
    Definition definition = graph.definition(node).orElseThrow();
    List<Port> outputs = definition.operator().outputs();
    Optional<Outlet> source = graph.mainInput(node);
    if (source.isEmpty() || graph.inputs(node).all().size() != 1 || outputs.size() != 1) {
      return Optional.empty();
    }
    Outlet own = new Outlet(node, outputs.getFirst().name());
    Outlet place = placeAfter(split);
    if (graph.withAncestors(List.of(node)).contains(split)) {
      return Optional.empty();
    }
    Map<Outlet, Outlet> moves = Map.of(own, source.get(), place, own);
    List<Change> changes = new ArrayList<>();
    changes.add(rewire(node, definition.mainInput().orElseThrow().name(), List.of(place)));
    for (String other : graph.order()) {
      graph
          .inputs(other)
          .byPort()
          .forEach(
              (port, wires) -> {
                if (!other.equals(node) && wires.stream().anyMatch(moves::containsKey)) {
                  changes.add(
                      rewire(
                          other,
                          port,
                          wires.stream().map(wire -> moves.getOrDefault(wire, wire)).toList()));
                }
              });
    }
    return Optional.of(new Fix("Move it after the split", changes));
  }

  /**
   * The split's outlet or, if the next node names the label, that node's: the label is left alone.
   */
  private Outlet placeAfter(String split) {
    List<String> next = graph.consumers(split);
    boolean nextNamesLabel =
        next.size() == 1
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
    return graph
        .definition(node)
        .flatMap(definition -> definition.operator().outputs().stream().findFirst())
        .map(port -> new Outlet(node, port.name()));
  }

  private static Change rewire(String node, String port, List<Outlet> wires) {
    List<String> names = wires.stream().map(Outlet::toString).toList();
    return new Change(
        List.of("nodes", node, "inputs", port),
        Json.tree(names.size() == 1 ? names.getFirst() : names));
  }
}
