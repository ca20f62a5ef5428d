package dev.opflow.engine.run;

import static java.util.Objects.requireNonNull;

import dev.opflow.api.plain.Fingerprint;
import dev.opflow.engine.cache.Result;
import dev.opflow.engine.cache.Summary;
import dev.opflow.engine.flow.NodeIds;
import dev.opflow.engine.node.Notice;
import dev.opflow.engine.node.Product;
import dev.opflow.engine.plan.Outlet;
import dev.opflow.engine.plan.Plan;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/**
 * The result of a component or of one of its ports, put together from those of the nodes behind.
 */
public final class ComponentResults {
  /** The states that speak for a whole component, the weightiest first. */
  private static final List<NodeOutcome.State> PRECEDENCE =
      List.of(NodeOutcome.State.FAILED, NodeOutcome.State.CANCELLED, NodeOutcome.State.SKIPPED);

  private ComponentResults() {}

  /**
   * Its outputs, with the time, notices and views of the nodes inside, and the last of their
   * reports. There is none until some node, and each behind an output, has a result.
   */
  public static Optional<Summary> summary(
      Plan plan, String id, Function<String, Optional<Summary>> summaries) {
    Map<String, Summary> all = new LinkedHashMap<>();
    plan.workOf(id)
        .forEach(node -> summaries.apply(node).ifPresent(summary -> all.put(node, summary)));
    Map<String, Outlet> origins = plan.graph().origins(id);
    if (all.isEmpty() || !origins.values().stream().map(Outlet::node).allMatch(all::containsKey)) {
      return Optional.empty();
    }
    List<Summary> inside =
        all.keySet().stream().filter(node -> NodeIds.isWithin(node, id)).map(all::get).toList();
    return Optional.of(
        new Summary(
            Fingerprint.of(
                origins.toString(), all.values().stream().map(Summary::identity).toList()),
            inside.stream().anyMatch(Summary::cutShort),
            inside.stream().mapToDouble(Summary::seconds).sum(),
            byOutput(origins, node -> requireNonNull(all.get(node)).tables()),
            byOutput(origins, node -> requireNonNull(all.get(node)).models()),
            inside.stream()
                .flatMap(summary -> summary.notices().stream())
                .map(notice -> new Notice(notice.message(), Optional.empty()))
                .toList(),
            inside.stream().flatMap(summary -> summary.views().stream()).toList(),
            inside.reversed().stream().flatMap(summary -> summary.report().stream()).findFirst()));
  }

  /** A summary without its views, in which rows can be selected only at the node that drew them. */
  public static Summary withoutViews(Summary all) {
    return new Summary(
        all.identity(),
        all.cutShort(),
        all.seconds(),
        all.tables(),
        all.models(),
        all.notices(),
        List.of(),
        all.report());
  }

  /** A summary, with the data on each output, if the nodes behind them have it. */
  public static Optional<Result> result(
      Plan plan, String id, Summary summary, Function<String, Optional<Result>> results) {
    Map<String, Outlet> origins = plan.graph().origins(id);
    Map<String, Product> products =
        byOutput(origins, node -> results.apply(node).map(Result::products).orElse(Map.of()));
    return Optional.of(new Result(summary, products))
        .filter(_ -> products.size() == origins.size());
  }

  /** How each component ended that had a node in the run. */
  static Map<String, NodeOutcome> outcomes(Plan plan, Map<String, NodeOutcome> nodes) {
    Map<String, List<NodeOutcome>> members = new LinkedHashMap<>();
    nodes.forEach(
        (node, outcome) ->
            NodeIds.outwardFrom(NodeIds.parent(node))
                .forEach(id -> members.computeIfAbsent(id, _ -> new ArrayList<>()).add(outcome)));
    Function<String, Optional<Result>> results =
        node -> Optional.ofNullable(nodes.get(node)).flatMap(NodeOutcome::result);
    Map<String, NodeOutcome> outcomes = new LinkedHashMap<>();
    members.forEach(
        (id, inside) ->
            outcomes.put(
                id,
                outcome(
                    inside,
                    summary(plan, id, node -> results.apply(node).map(Result::summary))
                        .flatMap(summary -> result(plan, id, summary, results)))));
    return outcomes;
  }

  private static NodeOutcome outcome(List<NodeOutcome> inside, Optional<Result> result) {
    return new NodeOutcome(
        PRECEDENCE.stream()
            .filter(state -> inside.stream().anyMatch(node -> node.state() == state))
            .findFirst()
            .orElse(NodeOutcome.State.DONE),
        inside.stream().allMatch(NodeOutcome::cached),
        inside.stream().mapToDouble(NodeOutcome::seconds).sum(),
        Optional.empty(),
        result,
        inside.stream().flatMap(node -> node.problems().stream()).toList());
  }

  private static <T> Map<String, T> byOutput(
      Map<String, Outlet> origins, Function<String, Map<String, T>> byPort) {
    Map<String, T> found = new LinkedHashMap<>();
    origins.forEach(
        (port, origin) ->
            Optional.ofNullable(byPort.apply(origin.node()).get(origin.port()))
                .ifPresent(item -> found.put(port, item)));
    return found;
  }
}
