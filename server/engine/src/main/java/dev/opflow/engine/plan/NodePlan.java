package dev.opflow.engine.plan;

import dev.opflow.engine.cache.Summary;
import dev.opflow.engine.node.Forecast;
import dev.opflow.engine.node.Shape;
import java.util.Map;
import java.util.Optional;

/**
 * What planning found for one node.
 *
 * @param outputs the shape of each output: exact if the node has a result, or else as foreseen
 * @param forecast absent if the node has a result, or could not be planned
 * @param key present when neither the node nor any node above it has a problem
 * @param cached what the cache holds under that key
 */
public record NodePlan(
    Map<String, Shape> outputs,
    Optional<Forecast> forecast,
    Optional<NodeKey> key,
    Optional<Summary> cached) {
  static final NodePlan UNKNOWN =
      new NodePlan(Map.of(), Optional.empty(), Optional.empty(), Optional.empty());

  /** What the keys of the nodes downstream are made from. */
  Optional<String> identity() {
    return cached.map(Summary::identity).or(() -> key.map(NodeKey::hash));
  }
}
