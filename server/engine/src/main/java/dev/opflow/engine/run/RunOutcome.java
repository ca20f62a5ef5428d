package dev.opflow.engine.run;

import static java.util.Objects.requireNonNull;

import dev.opflow.engine.flow.Problem;
import java.util.List;
import java.util.Map;

/** How a run ended, with the outcome of each node that it was to run. */
public record RunOutcome(Status status, List<Problem> problems, Map<String, NodeOutcome> nodes) {
  /** The ways to end. */
  public enum Status {
    DONE,
    FAILED,
    /** Planning found a problem, so nothing ran. */
    INVALID,
    CANCELLED
  }

  /** Nothing ran, because of these problems. */
  public static RunOutcome invalid(List<Problem> problems) {
    return new RunOutcome(Status.INVALID, problems, Map.of());
  }

  /** The outcome of a node of the run. */
  public NodeOutcome node(String id) {
    return requireNonNull(nodes.get(id), id);
  }
}
