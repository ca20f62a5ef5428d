package dev.opflow.engine.plan;

import dev.opflow.api.Port;
import dev.opflow.api.Splitter;
import dev.opflow.api.Trait;
import dev.opflow.api.model.Division;
import dev.opflow.engine.catalog.Definition;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * The nodes that make a model: those after the split or, without one, from the first that learns.
 *
 * @param entry where the rows come from
 * @param learner the model's own node or, if that improves a model which it is given, the node that
 *     first learned it
 * @param nodes each after those that it needs
 */
public record Chain(Outlet entry, String learner, List<String> nodes) {
  /** The chain of the model that a node gives, if it is trained in this flow. */
  public static Optional<Chain> of(Graph graph, String maker) {
    Set<String> needed = graph.withAncestors(List.of(maker));
    return Graph.reach(List.of(maker), node -> modelSource(graph, node).stream().toList()).stream()
        .filter(node -> graph.is(node, Trait.LEARNS) && graph.mainInput(node).isPresent())
        .findFirst()
        .map(
            learner -> {
              Outlet entry = stages(graph, learner).getFirst();
              Set<String> below = graph.withDescendants(graph.consumers(entry.node()));
              return new Chain(
                  entry,
                  learner,
                  graph.order().stream().filter(below::contains).filter(needed::contains).toList());
            });
  }

  /** The chain of the model that is wired to a node. */
  public static Optional<Chain> wiredTo(Graph graph, String node) {
    return modelSource(graph, node).flatMap(maker -> of(graph, maker));
  }

  /**
   * The wires that a learner's rows come by, the earliest first. They start at the split or else
   * just above all that learns from them, in a side branch too.
   */
  public static List<Outlet> stages(Graph graph, String learner) {
    Set<String> unreached = graph.withAncestors(List.of(learner));
    unreached.removeIf(node -> !graph.is(node, Trait.LEARNS));
    List<Outlet> wires = new ArrayList<>();
    int count = 0;
    for (String node : Graph.reach(List.of(learner), below -> rowSource(graph, below))) {
      Optional<Outlet> wire = graph.mainInput(node);
      if (wire.isEmpty()) {
        break;
      }
      wires.add(wire.get());
      String source = wire.get().node();
      if (graph.is(source, Trait.SPLITS)) {
        return wires.reversed();
      }
      if (unreached.removeAll(graph.withDescendants(graph.consumers(source)))) {
        count = wires.size();
      }
    }
    return wires.subList(0, count).reversed();
  }

  /** How the split above the chain divides rows. Without one, that is at random. */
  public Division division(Plan plan) {
    Definition source = plan.graph().definition(entry.node()).orElseThrow();
    return source.operator() instanceof Splitter<Record> split
        ? split.division(plan.bound(entry.node()).settings().orElseThrow())
        : Division.RANDOM;
  }

  private static List<String> rowSource(Graph graph, String node) {
    return graph.mainInput(node).map(Outlet::node).stream().toList();
  }

  private static Optional<String> modelSource(Graph graph, String node) {
    return graph.definition(node).stream()
        .flatMap(definition -> definition.operator().inputs().stream())
        .filter(Port.OfModel.class::isInstance)
        .flatMap(port -> graph.inputs(node).at(port).stream())
        .map(Outlet::node)
        .findFirst();
  }
}
