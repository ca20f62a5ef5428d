package dev.opflow.engine.plan;

import dev.opflow.api.ProblemException;
import dev.opflow.api.settings.Widget;
import dev.opflow.engine.catalog.Definition;
import dev.opflow.engine.flow.Flow;
import dev.opflow.engine.flow.Nearest;
import dev.opflow.engine.flow.Problem;
import dev.opflow.engine.settings.Setting;
import dev.opflow.engine.settings.SettingsForm;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** Checks each search space against the settings of the nodes that it searches. */
final class SpaceCheck {
  private final Flow flow;
  private final Graph graph;

  SpaceCheck(Flow flow, Graph graph) {
    this.flow = flow;
    this.graph = graph;
  }

  List<Problem> problems() {
    List<Problem> problems = new ArrayList<>();
    for (String node : graph.order()) {
      graph.definition(node).stream()
          .flatMap(definition -> definition.form().settings().stream())
          .filter(setting -> setting.widget().equals(Optional.of(Widget.Kind.SEARCH_SPACE)))
          .forEach(setting -> check(node, setting.name(), problems));
    }
    return problems;
  }

  private void check(String node, String setting, List<Problem> problems) {
    Optional<Chain> chain = Chain.wiredTo(graph, node);
    for (Map.Entry<String, JsonNode> entry :
        flow.node(node).settings().path(setting).properties()) {
      try {
        chain.ifPresent(known -> check(known, entry.getKey(), entry.getValue()));
      } catch (ProblemException problem) {
        problems.add(Problem.of(node, new ProblemException(setting, problem.getMessage())));
      }
    }
  }

  private void check(Chain chain, String address, JsonNode values) {
    String node = chain.nodeOf(address);
    String name = address.substring(node.length() + 1);
    Optional<SettingsForm> form = graph.definition(node).map(Definition::form);
    if (form.isEmpty()) {
      return;
    }
    List<String> names = form.get().settings().stream().map(Setting::name).toList();
    if (!names.contains(name)) {
      throw new ProblemException(
          "The node \"%s\" has no setting \"%s\".%s"
              .formatted(node, name, Nearest.hint(name, names)));
    }
    extremes(values).forEach(value -> form.get().check(name, value));
  }

  /** All values of a list, or both ends of a range. */
  private static Stream<JsonNode> extremes(JsonNode values) {
    if (values.isObject()) {
      return Stream.of(values.path("min"), values.path("max")).filter(JsonNode::isNumber);
    }
    return values.isArray() ? values.valueStream() : Stream.of(values);
  }
}
