package dev.opflow.engine.history;

import dev.opflow.api.view.Headline;
import dev.opflow.api.view.View;
import dev.opflow.engine.run.NodeOutcome;
import dev.opflow.engine.run.RunOutcome;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import tools.jackson.databind.JsonNode;

/**
 * The numbers of a run, by name: each node's headline as {@code NODE.TITLE}, and each number in its
 * report by its path, such as {@code score.test.accuracy}.
 *
 * @param headlines the names of the headlines
 */
record RunMetrics(List<String> headlines, Map<String, Double> values) {
  /** A report on thousands of columns would slow every list. The run's result keeps it whole. */
  static final int MAX_PER_NODE = 2_000;

  private record Branch(String path, JsonNode content) {}

  static RunMetrics of(RunOutcome outcome) {
    RunMetrics metrics = new RunMetrics(new ArrayList<>(), new LinkedHashMap<>());
    outcome.nodes().forEach(metrics::add);
    return metrics;
  }

  /** The run that missed its gate is the very one to see in a chart. */
  private void add(String id, NodeOutcome node) {
    node.result().ifPresent(result -> add(id, result.summary().views(), result.summary().report()));
    node.beforeFailure().ifPresent(said -> add(id, said.views(), said.report()));
  }

  private void add(String node, List<View> views, Optional<JsonNode> figures) {
    for (View view : views) {
      if (view instanceof Headline(String title, double value) && Double.isFinite(value)) {
        headlines.add(node + "." + title);
        values.put(headlines.getLast(), value);
        break;
      }
    }
    figures.ifPresent(report -> addNumbers(new Branch(node, report)));
  }

  /** Goes level by level, so that the limit cuts off details before totals. */
  private void addNumbers(Branch report) {
    int limit = values.size() + MAX_PER_NODE;
    Queue<Branch> branches = new ArrayDeque<>(List.of(report));
    while (!branches.isEmpty() && values.size() < limit) {
      Branch branch = branches.remove();
      if (!branch.content().isNumber()) {
        members(branch.content())
            .forEach(
                (name, member) -> branches.add(new Branch(branch.path() + "." + name, member)));
      } else if (Double.isFinite(branch.content().asDouble())) {
        values.put(branch.path(), branch.content().asDouble());
      }
    }
  }

  /**
   * An object's fields, or the items of a list that each start with a name of their own. A mere
   * position, as of an epoch, need not mean the same in the next run.
   */
  private static Map<String, JsonNode> members(JsonNode content) {
    Map<String, JsonNode> members = new LinkedHashMap<>();
    if (content.isObject()) {
      content.forEachEntry(members::put);
      return members;
    }
    for (JsonNode item : content) {
      Optional<String> name =
          item.properties().stream()
              .findFirst()
              .flatMap(first -> first.getValue().stringValueOpt());
      if (name.isEmpty() || members.put(name.get(), item) != null) {
        return Map.of();
      }
    }
    return members;
  }
}
