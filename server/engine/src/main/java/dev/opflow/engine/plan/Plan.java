package dev.opflow.engine.plan;

import static java.util.Objects.requireNonNull;

import dev.opflow.api.Trait;
import dev.opflow.engine.flow.Flow;
import dev.opflow.engine.flow.Problem;
import java.nio.file.Path;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * A flow, ready to run as far as it has no problems.
 *
 * @param stated the flow as it was given
 * @param flow the flow as it runs, with values in place of parameters
 * @param folder where relative paths start
 * @param nodes every node that is not bypassed
 */
public record Plan(
    Flow stated,
    Flow flow,
    Path folder,
    Graph graph,
    Map<String, NodePlan> nodes,
    List<Problem> problems) {
  /** What was found for a node that is not bypassed. */
  public NodePlan node(String id) {
    return requireNonNull(nodes.get(id), id);
  }

  /** This plan for the same nodes with other settings. */
  public Plan with(Flow changed) {
    return new Plan(stated, changed, folder, graph, nodes, problems);
  }

  /** The targets and all that they need, which for a side effect includes every gate. */
  public Set<String> needed(Collection<String> targets) {
    Set<String> needed = graph.withAncestors(targets);
    if (needed.stream().anyMatch(id -> graph.is(id, Trait.SIDE_EFFECT))) {
      needed.addAll(graph.withAncestors(gates()));
    }
    return needed;
  }

  /** The nodes that must pass before any side effect. */
  public List<String> gates() {
    return graph.order().stream().filter(id -> graph.is(id, Trait.GATE)).toList();
  }

  /** The problems of these nodes. */
  public List<Problem> problemsOf(Set<String> ids) {
    return problems.stream()
        .filter(problem -> problem.node().filter(ids::contains).isPresent())
        .toList();
  }

  /** The nodes that have no problem, and need none that has. */
  public Set<String> runnable() {
    Set<String> runnable = new LinkedHashSet<>(graph.order());
    runnable.removeAll(
        graph.withDescendants(
            problems.stream().flatMap(problem -> problem.node().stream()).toList()));
    if (!runnable.containsAll(gates())) {
      runnable.removeAll(
          graph.withDescendants(
              runnable.stream().filter(id -> graph.is(id, Trait.SIDE_EFFECT)).toList()));
    }
    return runnable;
  }
}
