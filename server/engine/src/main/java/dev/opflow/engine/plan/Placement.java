package dev.opflow.engine.plan;

import static java.util.Objects.requireNonNull;

import dev.opflow.api.Port;
import dev.opflow.api.ProblemException;
import dev.opflow.api.Resources;
import dev.opflow.api.table.Schema;
import dev.opflow.engine.cache.Summary;
import dev.opflow.engine.catalog.Definition;
import dev.opflow.engine.cluster.DriverRoom;
import dev.opflow.engine.flow.Flow;
import dev.opflow.engine.flow.Problem;
import dev.opflow.engine.node.Shape;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * Finds the nodes that a run on a cluster leaves to the driver, and refuses those whose table is
 * known not to fit there. Where the rows cannot be foreseen, the node's start decides.
 */
final class Placement {
  private final Flow flow;
  private final Graph graph;
  private final Map<String, NodePlan> nodes;

  Placement(Flow flow, Graph graph, Map<String, NodePlan> nodes) {
    this.flow = flow;
    this.graph = graph;
    this.nodes = nodes;
  }

  /** The nodes that need a table on one machine, in the order of the run. */
  List<String> driverNodes() {
    return graph.order().stream()
        .filter(id -> graph.mainInput(id).isPresent() && needsOneMachine(id))
        .toList();
  }

  /** A problem for each node that has yet to run, and would find no room on the driver. */
  List<Problem> problems(Forecaster forecaster, Resources resources) {
    Set<String> onDriver = new LinkedHashSet<>(driverNodes());
    List<Problem> problems = new ArrayList<>();
    for (String id : onDriver) {
      if (planned(id).key().isEmpty() || planned(id).cached().isPresent()) {
        continue;
      }
      try {
        for (Outlet wire : graph.inputs(id).all()) {
          if (!onDriver.contains(wire.node())) {
            DriverRoom.requireForTable(
                rowsAt(wire, forecaster, resources), schemaAt(wire).columns().size());
          }
        }
      } catch (ProblemException tooLarge) {
        problems.add(Problem.of(id, tooLarge));
      }
    }
    return problems;
  }

  private boolean needsOneMachine(String id) {
    return settingsOf(id).filter(definitionOf(id).operator()::needsOneMachine).isPresent();
  }

  /** The rows that a wire has at the least: those of the nearest result or source above it. */
  private long rowsAt(Outlet wire, Forecaster forecaster, Resources resources) {
    Outlet origin = wire;
    while (planned(origin.node()).cached().isEmpty() && handsOnRows(origin)) {
      origin = graph.mainInput(origin.node()).orElseThrow();
    }
    NodePlan planned = planned(origin.node());
    if (planned.cached().isPresent()) {
      Summary.TableFacts table = planned.cached().get().tables().get(origin.port());
      return table == null ? 0 : table.rows();
    }
    return origin.port().equals(Port.TABLE.name())
        ? forecaster.expectedRows(
            definitionOf(origin.node()),
            settingsOf(origin.node()).orElseThrow(),
            planned.key().orElseThrow(),
            resources)
        : 0;
  }

  /** The rows that a resampler added end at the learner, so such a table's count is not kept. */
  private boolean handsOnRows(Outlet output) {
    return output.port().equals(Port.TABLE.name())
        && definitionOf(output.node()).operator().keepsRows()
        && graph
            .mainInput(output.node())
            .filter(input -> schemaAt(input).samplingMarks().isEmpty())
            .isPresent();
  }

  private Schema schemaAt(Outlet wire) {
    return Optional.ofNullable(planned(wire.node()).outputs().get(wire.port()))
        .flatMap(Shape::columns)
        .orElse(Schema.unknown());
  }

  private Optional<Record> settingsOf(String id) {
    return definitionOf(id).form().bind(flow.node(id).settings()).settings();
  }

  private Definition definitionOf(String id) {
    return graph.definition(id).orElseThrow();
  }

  private NodePlan planned(String id) {
    return requireNonNull(nodes.get(id), id);
  }
}
