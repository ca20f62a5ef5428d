package dev.opflow.engine.run;

import static java.util.Objects.requireNonNull;

import dev.opflow.api.Describe;
import dev.opflow.api.Port;
import dev.opflow.api.table.Column;
import dev.opflow.api.table.Origin;
import dev.opflow.api.table.Table;
import dev.opflow.engine.cache.Result;
import dev.opflow.engine.catalog.Definition;
import dev.opflow.engine.node.Inputs;
import dev.opflow.engine.node.Product;
import dev.opflow.engine.plan.Chain;
import dev.opflow.engine.plan.Graph;
import dev.opflow.engine.plan.NodeKey;
import dev.opflow.engine.plan.Outlet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/** What lies above one node of a run, and what the nodes there have given. */
public record Upstream(Graph graph, String node, Map<String, Result> results) {
  /** What arrives at the node's ports. */
  public Inputs<Product> inputs() {
    return graph.inputs(node).map(this::productAt);
  }

  /** The inputs' part of the node's key. */
  String hash() {
    return NodeKey.ofInputs(graph.inputs(node), id -> resultOf(id).summary().identity());
  }

  /** The operators behind one wire of an input port, in the order of the run. */
  List<Describe> operatorsAt(Port port, int wire) {
    return graph.orderUpTo(graph.inputs(node).at(port).get(wire).node()).stream()
        .flatMap(id -> graph.definition(id).stream())
        .map(Definition::description)
        .toList();
  }

  /** What a learner's table was before it became its input, the earliest first. */
  List<Table> earlierStages() {
    List<Outlet> wires = Chain.stages(graph, node);
    return wires.stream()
        .limit(Math.max(0, wires.size() - 1))
        .flatMap(wire -> productAt(wire).rows().stream())
        .toList();
  }

  /**
   * The raw columns on the way to the main input, as they first appear. Steps that drop or move
   * columns lose that order.
   */
  List<String> rawNames() {
    List<Outlet> wires =
        Stream.iterate(
                graph.mainInput(node),
                Optional::isPresent,
                wire -> graph.mainInput(wire.orElseThrow().node()))
            .flatMap(Optional::stream)
            .toList();
    return wires.reversed().stream()
        .map(wire -> resultOf(wire.node()).summary().tables().get(wire.port()))
        .filter(Objects::nonNull)
        .flatMap(table -> table.schema().columns().stream())
        .filter(column -> column.origin() instanceof Origin.Source)
        .map(Column::name)
        .distinct()
        .toList();
  }

  private Product productAt(Outlet wire) {
    return resultOf(wire.node()).product(wire.port());
  }

  private Result resultOf(String id) {
    return requireNonNull(results.get(id), id);
  }
}
