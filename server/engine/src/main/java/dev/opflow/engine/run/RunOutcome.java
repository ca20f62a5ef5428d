package dev.opflow.engine.run;

import dev.opflow.engine.flow.NodeIds;
import dev.opflow.engine.flow.Problem;
import dev.opflow.engine.plan.Plan;
import java.util.List;
import java.util.Map;
import java.util.NoSuchElementException;
import java.util.Optional;

/**
 * How a run ended.
 *
 * @param nodes the outcome of each node that it was to run, by flattened id
 * @param components those outcomes taken together, for each node that uses a component
 */
public record RunOutcome(
    Status status,
    List<Problem> problems,
    Map<String, NodeOutcome> nodes,
    Map<String, NodeOutcome> components) {
  /** That of a run which was stopped in a queue, or while it was planned. */
  public static final RunOutcome STOPPED_EARLY =
      new RunOutcome(
          Status.CANCELLED,
          List.of(Problem.ofFlow("The run was stopped before it began.")),
          Map.of());

  /** The outcome of a flow without components. */
  public RunOutcome(Status status, List<Problem> problems, Map<String, NodeOutcome> nodes) {
    this(status, problems, nodes, Map.of());
  }

  /** The ways to end. */
  public enum Status {
    DONE,
    FAILED,
    /** Planning found a problem, so nothing ran. */
    INVALID,
    CANCELLED
  }

  /** The outcome of a plan whose nodes ended so. */
  public static RunOutcome of(
      Plan plan, Status status, List<Problem> problems, Map<String, NodeOutcome> nodes) {
    return new RunOutcome(status, problems, nodes, ComponentResults.outcomes(plan, nodes));
  }

  /** Nothing ran, because of these problems. */
  public static RunOutcome invalid(List<Problem> problems) {
    return new RunOutcome(Status.INVALID, problems, Map.of());
  }

  /** The outcome of a node of the run, or of a component. */
  public NodeOutcome node(String id) {
    return find(id).orElseThrow(() -> new NoSuchElementException(id));
  }

  /** The outcome of a node or of a component, if it was in the run. */
  public Optional<NodeOutcome> find(String id) {
    return Optional.ofNullable(nodes.getOrDefault(id, components.get(id)));
  }

  /** The nodes and components that lie directly in a component, or in {@link NodeIds#TOP}. */
  public List<String> directlyIn(String outer) {
    return nodes.keySet().stream()
        .flatMap(NodeIds::outwardFrom)
        .filter(id -> NodeIds.parent(id).equals(outer))
        .distinct()
        .toList();
  }
}
