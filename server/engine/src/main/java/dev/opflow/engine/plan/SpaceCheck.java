package dev.opflow.engine.plan;

import dev.opflow.api.ProblemException;
import dev.opflow.engine.components.Expansion;
import dev.opflow.engine.flow.Problem;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** Checks each search space against the settings of the nodes that it searches. */
final class SpaceCheck {
  private final Expansion expansion;
  private final Graph graph;

  SpaceCheck(Expansion expansion, Graph graph) {
    this.expansion = expansion;
    this.graph = graph;
  }

  List<Problem> problems() {
    List<Problem> problems = new ArrayList<>();
    for (String node : graph.order()) {
      graph.definition(node).stream()
          .flatMap(Searchable::spacesOf)
          .forEach(setting -> check(node, setting, problems));
    }
    return problems;
  }

  private void check(String node, String setting, List<Problem> problems) {
    Optional<Searchable> searchable =
        Chain.wiredTo(graph, node).map(chain -> new Searchable(expansion, graph, chain, node));
    for (Map.Entry<String, JsonNode> entry :
        expansion.flow().node(node).settings().path(setting).properties()) {
      try {
        searchable.ifPresent(
            known -> known.check(entry.getKey(), extremes(entry.getValue()).toList()));
      } catch (ProblemException problem) {
        problems.add(Problem.of(node, new ProblemException(setting, problem.getMessage())));
      }
    }
  }

  /** All values of a list, or both ends of a range. */
  private static Stream<JsonNode> extremes(JsonNode values) {
    if (values.isObject()) {
      return Stream.of(values.path("min"), values.path("max")).filter(JsonNode::isNumber);
    }
    return values.isArray() ? values.valueStream() : Stream.of(values);
  }
}
