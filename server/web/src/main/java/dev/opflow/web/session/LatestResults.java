package dev.opflow.web.session;

import dev.opflow.engine.Engine;
import dev.opflow.engine.cache.Result;
import dev.opflow.engine.cache.Summary;
import dev.opflow.engine.plan.NodeKey;
import dev.opflow.engine.plan.NodePlan;
import dev.opflow.engine.plan.Plan;
import dev.opflow.engine.run.NodeOutcome;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;

/** The latest result of each node of a flow, however stale. Any thread may ask. */
final class LatestResults {
  private final Engine engine;
  private final Map<String, Latest> byNode = new ConcurrentHashMap<>();

  LatestResults(Engine engine) {
    this.engine = engine;
  }

  /** Notes what a node has just given, if anything. */
  void add(String node, NodeOutcome outcome) {
    outcome
        .result()
        .ifPresent(
            result ->
                byNode.put(
                    node,
                    new Latest(outcome.key().orElseThrow(), result.summary(), outcome::result)));
  }

  /**
   * Forgets the nodes that are gone, and takes up the results that the cache already has.
   *
   * @return the nodes whose result is now another
   */
  List<String> takeUp(Plan plan) {
    byNode.keySet().retainAll(plan.flow().nodes().keySet());
    List<String> found =
        plan.nodes().keySet().stream()
            .filter(node -> plan.node(node).cached().isPresent() && !isCurrent(node, plan))
            .toList();
    found.forEach(node -> byNode.put(node, inCache(node, plan)));
    return found;
  }

  Optional<NodeKey> key(String node) {
    return latest(node).map(latest -> latest.key);
  }

  Optional<Summary> summary(String node) {
    return latest(node).map(latest -> latest.summary);
  }

  /** The result with its rows, which may first have to be loaded. */
  Optional<Result> result(String node) {
    return latest(node).flatMap(Latest::result);
  }

  /** Whether a node's latest result is the one that the plan would give. */
  boolean isCurrent(String node, Plan plan) {
    Optional<NodeKey> planned = plan.node(node).key();
    return planned.isPresent() && planned.equals(key(node));
  }

  private Optional<Latest> latest(String node) {
    return Optional.ofNullable(byNode.get(node));
  }

  /** It is loaded by the plan that found it, since the flow may have changed by then. */
  private Latest inCache(String node, Plan plan) {
    NodePlan planned = plan.node(node);
    return new Latest(
        planned.key().orElseThrow(),
        planned.cached().orElseThrow(),
        () -> engine.cachedResult(plan, node));
  }

  /** A result whose rows stay in the cache until someone looks at them. */
  private static final class Latest {
    private final NodeKey key;
    private final Summary summary;
    private final Supplier<Optional<Result>> load;
    private Optional<Result> loaded = Optional.empty();

    Latest(NodeKey key, Summary summary, Supplier<Optional<Result>> load) {
      this.key = key;
      this.summary = summary;
      this.load = load;
    }

    /** A page and its histograms are asked for at once, and share one loading. */
    synchronized Optional<Result> result() {
      loaded = loaded.or(load);
      return loaded;
    }
  }
}
