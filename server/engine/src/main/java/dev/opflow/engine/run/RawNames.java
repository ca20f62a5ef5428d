package dev.opflow.engine.run;

import static java.util.Objects.requireNonNull;

import dev.opflow.api.table.Column;
import dev.opflow.api.table.Origin;
import dev.opflow.engine.cache.Result;
import dev.opflow.engine.cache.Summary;
import dev.opflow.engine.plan.Graph;
import dev.opflow.engine.plan.Outlet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/** The order of a table's raw columns, which steps that drop or move columns have since lost. */
final class RawNames {
  private RawNames() {}

  /** Those on the way to a node's main input, in the order in which they first appear. */
  static List<String> above(String node, Graph graph, Map<String, Result> results) {
    List<Outlet> wires =
        Stream.iterate(
                graph.mainInput(node),
                Optional::isPresent,
                wire -> graph.mainInput(wire.orElseThrow().node()))
            .flatMap(Optional::stream)
            .toList();
    return wires.reversed().stream()
        .map(wire -> requireNonNull(results.get(wire.node())).summary().tables().get(wire.port()))
        .filter(Objects::nonNull)
        .map(Summary.TableFacts::schema)
        .flatMap(schema -> schema.columns().stream())
        .filter(column -> column.origin() instanceof Origin.Source)
        .map(Column::name)
        .distinct()
        .toList();
  }
}
