package dev.opflow.engine.plan;

import dev.opflow.api.Port;
import dev.opflow.api.Trait;
import dev.opflow.engine.flow.Problem;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Refuses learning upstream of a split, where it would see the rows that are meant to test it. */
final class LeakCheck {
  private final Graph graph;
  private final Reordering reordering;

  LeakCheck(Graph graph, Reordering reordering) {
    this.graph = graph;
    this.reordering = reordering;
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
    return Problem.ofNode(learner, message).withFix(reordering.of(learner, split));
  }
}
