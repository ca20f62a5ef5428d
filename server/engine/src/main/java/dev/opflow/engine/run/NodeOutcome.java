package dev.opflow.engine.run;

import dev.opflow.engine.cache.Result;
import dev.opflow.engine.flow.Problem;
import dev.opflow.engine.node.Yield;
import dev.opflow.engine.plan.NodeKey;
import java.util.List;
import java.util.Optional;

/**
 * How a node's part in a run ended.
 *
 * @param cached whether the result was found rather than computed
 * @param seconds how long that took in this run
 * @param beforeFailure what a failed node had reported and shown, such as the score that missed a
 *     gate
 */
public record NodeOutcome(
    State state,
    boolean cached,
    double seconds,
    Optional<NodeKey> key,
    Optional<Result> result,
    List<Problem> problems,
    Optional<Yield> beforeFailure) {
  /** The outcome of a node that did not fail after it had begun to report. */
  public NodeOutcome(
      State state,
      boolean cached,
      double seconds,
      Optional<NodeKey> key,
      Optional<Result> result,
      List<Problem> problems) {
    this(state, cached, seconds, key, result, problems, Optional.empty());
  }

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
