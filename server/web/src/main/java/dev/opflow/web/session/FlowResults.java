package dev.opflow.web.session;

import dev.opflow.api.ProblemException;
import dev.opflow.api.table.Table;
import dev.opflow.engine.cache.Result;
import dev.opflow.engine.cache.Summary;
import dev.opflow.engine.plan.Plan;
import dev.opflow.engine.run.ComponentResults;
import java.util.List;
import java.util.Optional;

/** The latest results of an open flow's nodes and components, beside one plan of it. */
public final class FlowResults {
  private final Plan plan;
  private final LatestResults latest;

  FlowResults(Plan plan, LatestResults latest) {
    this.plan = plan;
    this.latest = latest;
  }

  /** The plan that tells which results are current. */
  public Plan plan() {
    return plan;
  }

  /** Whether a node's latest result is what it would give now. */
  public boolean isCurrent(String node) {
    List<String> work = plan.workOf(node);
    return !work.isEmpty() && work.stream().allMatch(id -> latest.isCurrent(id, plan));
  }

  /**
   * A node's latest result, without its rows. That of a component has its outputs, and its views
   * are asked of the nodes inside.
   */
  public Summary summary(String node) {
    Optional<Summary> summary =
        leadsToOthers(node)
            ? ComponentResults.summary(plan, node, latest::summary)
                .map(ComponentResults::withoutViews)
            : latest.summary(node);
    return summary.orElseThrow(() -> noResult(node));
  }

  /** The table on a port of a node's latest result. */
  public Table table(String node, String port) {
    Optional<Result> result =
        leadsToOthers(node)
            ? ComponentResults.result(plan, node, summary(node), latest::result)
            : latest.result(node);
    Table table = result.orElseThrow(() -> noResult(node)).tables().get(port);
    if (table == null) {
      throw new ProblemException(
          "The node \"%s\" has no table output \"%s\".".formatted(node, port));
    }
    return table;
  }

  private boolean leadsToOthers(String node) {
    return plan.expansion().junctions().contains(node);
  }

  private static ProblemException noResult(String node) {
    return new ProblemException("The node \"%s\" has no result yet. Run it first.".formatted(node));
  }
}
