package dev.opflow.web.components;

import dev.opflow.engine.components.Bindings;
import dev.opflow.engine.flow.Address;
import dev.opflow.engine.flow.Change;
import dev.opflow.engine.flow.Fix;
import dev.opflow.engine.flow.NodeIds;
import dev.opflow.engine.flow.Problem;
import java.util.List;
import java.util.Optional;

/** Moves a problem from a node inside a component to the node that the canvas shows. */
final class Attribution {
  private Attribution() {}

  /**
   * At the setting that stands for the faulty one if there is one, and else with the way to the
   * inner node. A fix is kept if it can be made in the flow's own file.
   */
  static Problem onCanvas(Problem problem, Bindings bindings) {
    String node = problem.node().orElseThrow();
    String shown = NodeIds.outermost(node);
    if (shown.equals(node)) {
      return problem;
    }
    Optional<String> setting =
        problem
            .setting()
            .flatMap(name -> bindings.outermost(new Address(node, name)))
            .map(Address::setting);
    boolean namesItsNode = setting.isPresent() || problem.message().startsWith("\"" + node + "\"");
    return new Problem(
        Optional.of(shown),
        setting,
        namesItsNode
            ? problem.message()
            : node.substring(shown.length() + 1) + ": " + problem.message(),
        problem.fix().flatMap(fix -> onCanvas(fix, bindings)));
  }

  private static Optional<Fix> onCanvas(Fix fix, Bindings bindings) {
    List<Change> changes =
        fix.changes().stream().flatMap(change -> onCanvas(change, bindings).stream()).toList();
    return Optional.of(new Fix(fix.label(), changes))
        .filter(_ -> changes.size() == fix.changes().size());
  }

  /** A fix changes {@code nodes.NODE.settings.SETTING}, or the inputs of the flow's own nodes. */
  private static Optional<Change> onCanvas(Change change, Bindings bindings) {
    List<String> path = change.path();
    if (NodeIds.parent(path.get(1)).equals(NodeIds.TOP)) {
      return Optional.of(change);
    }
    return bindings
        .outermost(new Address(path.get(1), path.getLast()))
        .map(
            outer ->
                new Change(
                    List.of("nodes", outer.node(), "settings", outer.setting()), change.value()));
  }
}
