package dev.opflow.engine.history;

import dev.opflow.api.Trait;
import dev.opflow.engine.cache.Result;
import dev.opflow.engine.cache.Summary;
import dev.opflow.engine.catalog.Definition;
import dev.opflow.engine.plan.NodeKey;
import dev.opflow.engine.plan.Plan;
import dev.opflow.engine.run.NodeOutcome;
import dev.opflow.engine.run.RunOutcome;
import dev.opflow.engine.settings.Bound;
import java.util.List;
import java.util.Optional;

/**
 * Data that a node brought into a run.
 *
 * @param files the files that it read, as its settings name them; none for a database
 * @param fingerprint a hash of the files' names and bytes, or else of the rows that were read
 */
public record DataSource(
    String node,
    List<String> files,
    String fingerprint,
    Optional<Long> rows,
    Optional<Integer> columns) {

  /** The sources of a run. Its nodes have hashed them already. */
  static List<DataSource> of(Plan plan, RunOutcome outcome) {
    return outcome.nodes().entrySet().stream()
        .flatMap(node -> of(plan, node.getKey(), node.getValue()).stream())
        .toList();
  }

  private static Optional<DataSource> of(Plan plan, String node, NodeOutcome outcome) {
    Definition definition = plan.graph().definition(node).orElseThrow();
    List<String> files = plan.bound(node).files(false).stream().map(Bound.Mention::name).toList();
    Optional<Summary> summary = outcome.result().map(Result::summary);
    Optional<Summary.TableFacts> table = summary.flatMap(Summary::mainTable);
    Optional<String> fingerprint =
        definition.is(Trait.VOLATILE)
            ? summary.map(Summary::identity)
            : outcome.key().filter(_ -> !files.isEmpty()).map(NodeKey::files);
    return fingerprint.map(
        found ->
            new DataSource(
                node,
                files,
                found,
                table.map(Summary.TableFacts::rows),
                table.map(facts -> facts.schema().columns().size())));
  }
}
