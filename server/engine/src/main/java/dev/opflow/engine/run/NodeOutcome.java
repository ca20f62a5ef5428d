package dev.opflow.engine.run;

import dev.opflow.engine.cache.Result;
import dev.opflow.engine.flow.Problem;
import dev.opflow.engine.plan.NodeKey;
import java.util.List;
import java.util.Optional;

/**
 * How a node's part in a run ended.
 *
 * @param cached whether the result was found rather than computed
 * @param seconds how long that took in this run
 */
public record NodeOutcome(
    State state,
    boolean cached,
    double seconds,
    Optional<NodeKey> key,
    Optional<Result> result,
    List<Problem> problems) {
  /** The ways to end. */
  public enum State {
    DONE,
    FAILED,
    /** A node that it needs, or a gate, did not finish. */
    SKIPPED,
    CANCELLED
  }

  static NodeOutcome notRun(State state) {
    return new NodeOutcome(state, false, 0, Optional.empty(), Optional.empty(), List.of());
  }
}
