package dev.opflow.engine.plan;

import static java.util.Objects.requireNonNull;

import dev.opflow.api.ProblemException;
import dev.opflow.api.Trait;
import dev.opflow.engine.catalog.Catalog;
import dev.opflow.engine.cluster.ClusterLink;
import dev.opflow.engine.components.Expansion;
import dev.opflow.engine.flow.Address;
import dev.opflow.engine.flow.Flow;
import dev.opflow.engine.flow.NodeIds;
import dev.opflow.engine.flow.Problem;
import dev.opflow.engine.settings.Bound;
import java.nio.file.Path;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/**
 * A flow, ready to run as far as it has no problems.
 *
 * @param flow the flow as it runs: with values in place of parameters, and with the nodes of its
 *     components in place of those that use them
 * @param folder where relative paths start
 * @param nodes every node of that flow that is not bypassed
 * @param cluster where it runs, if not on this machine
 */
public record Plan(
    Expansion expansion,
    Flow flow,
    Path folder,
    Graph graph,
    Map<String, NodePlan> nodes,
    List<Problem> problems,
    Optional<ClusterLink> cluster) {
  /** All that was installed when this was planned. A run keeps to it, whatever plugins change. */
  public Catalog catalog() {
    return expansion.catalog();
  }

  /** The flow as it was given. */
  public Flow stated() {
    return expansion.planned().flow();
  }

  /** The documents of the components that were used, by their path from the flow's folder. */
  public Map<String, JsonNode> components() {
    Map<String, JsonNode> documents = new LinkedHashMap<>();
    expansion
        .uses()
        .forEach(
            (id, used) -> documents.put(expansion.flow().node(id).operator(), used.document()));
    return documents;
  }

  /** The same nodes, for a run on one machine. */
  public Plan onOneMachine() {
    return new Plan(expansion, flow, folder, graph, nodes, problems, Optional.empty());
  }

  /** What was found for a node that is not bypassed. */
  public NodePlan node(String id) {
    return requireNonNull(nodes.get(id), id);
  }

  /** The settings of a node whose operator is installed. */
  public Bound bound(String id) {
    return graph.definition(id).orElseThrow().form().bind(flow.node(id).settings());
  }

  /**
   * This plan for the same nodes with other settings.
   *
   * @throws ProblemException if a component does not take one of them
   */
  public Plan with(Map<Address, JsonNode> settings) {
    if (settings.isEmpty()) {
      return this;
    }
    Expansion changed = expansion.with(settings);
    for (Problem problem : changed.problems()) {
      if (!expansion.problems().contains(problem)) {
        throw new ProblemException(problem.toString());
      }
    }
    return new Plan(changed, graph.nodesOf(changed), folder, graph, nodes, problems, cluster);
  }

  /**
   * The nodes that run for a node of any file: itself or, for a component, all that is inside it
   * and that its outputs come from. A port stands for the node that feeds it.
   */
  public List<String> workOf(String id) {
    if (!expansion.junctions().contains(id)) {
      return nodes.containsKey(id) ? List.of(id) : List.of();
    }
    return Stream.concat(
            nodes.keySet().stream().filter(node -> NodeIds.isWithin(node, id)),
            graph.origins(id).values().stream().map(Outlet::node))
        .distinct()
        .toList();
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

  /** The nodes that need their whole table on the driver. Without a cluster there are none. */
  public List<String> driverNodes() {
    return cluster.isEmpty() ? List.of() : new Placement(flow, graph, nodes).driverNodes();
  }

  /** The problems of these nodes, and of the components around them. */
  public List<Problem> problemsOf(Set<String> ids) {
    Set<String> around = ids.stream().flatMap(NodeIds::outwardFrom).collect(Collectors.toSet());
    return problems.stream()
        .filter(problem -> problem.node().filter(around::contains).isPresent())
        .toList();
  }

  /** The nodes that have no problem, lie in no component that has, and need no such node. */
  public Set<String> runnable() {
    Set<String> faulty =
        problems.stream().flatMap(problem -> problem.node().stream()).collect(Collectors.toSet());
    Set<String> runnable = new LinkedHashSet<>(graph.order());
    runnable.removeAll(
        graph.withDescendants(
            runnable.stream()
                .filter(
                    id -> !faulty.isEmpty() && NodeIds.outwardFrom(id).anyMatch(faulty::contains))
                .toList()));
    if (!runnable.containsAll(gates())) {
      runnable.removeAll(
          graph.withDescendants(
              runnable.stream().filter(id -> graph.is(id, Trait.SIDE_EFFECT)).toList()));
    }
    return runnable;
  }
}
