package dev.opflow.engine.python;

import static java.util.Objects.requireNonNull;

import dev.opflow.api.Port;
import dev.opflow.api.Resources;
import dev.opflow.api.table.Column;
import dev.opflow.api.table.ColumnType;
import dev.opflow.api.table.Role;
import dev.opflow.api.table.Schema;
import dev.opflow.api.table.Table;
import dev.opflow.engine.cache.Result;
import dev.opflow.engine.catalog.Definition;
import dev.opflow.engine.files.FaultLog;
import dev.opflow.engine.node.Inputs;
import dev.opflow.engine.node.NodePlanning;
import dev.opflow.engine.node.Shape;
import dev.opflow.engine.plan.Chain;
import dev.opflow.engine.plan.Outlet;
import dev.opflow.engine.plan.Plan;
import dev.opflow.engine.run.NodeOutcome;
import dev.opflow.engine.run.RunOutcome;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** What is known of each wire: all, if its node has run, and else what planning makes of that. */
final class Facts {
  private final Plan plan;
  private final RunOutcome ran;
  private final Resources resources;
  private final FaultLog faults;
  private final Map<String, Map<String, Shape>> shapes = new HashMap<>();

  Facts(Plan plan, RunOutcome ran, Resources resources, FaultLog faults) {
    this.plan = plan;
    this.ran = ran;
    this.resources = resources;
    this.faults = faults;
    for (String id : plan.graph().order()) {
      shapes.put(
          id, result(id).map(result -> result.summary().shapes()).orElseGet(() -> foresee(id)));
    }
  }

  Plan plan() {
    return plan;
  }

  Resources resources() {
    return resources;
  }

  FaultLog faults() {
    return faults;
  }

  Definition definition(String node) {
    return plan.graph().definition(node).orElseThrow();
  }

  boolean givesModel(String node) {
    return definition(node).operator().outputs().contains(Port.MODEL);
  }

  /** A wire's columns, without a resampler's marks. */
  Schema schema(Outlet wire) {
    Schema whole = wholeSchema(wire);
    return isResampled(wire) ? whole.where(column -> column.role() != Role.SAMPLING) : whole;
  }

  boolean isResampled(Outlet wire) {
    return wholeSchema(wire).find(Role.SAMPLING).isPresent();
  }

  /** A wire's real rows, if its node has run. */
  Optional<Table> rows(Outlet wire) {
    return result(wire.node())
        .flatMap(result -> result.product(wire.port()).rows())
        .map(Table::withoutAddedRows);
  }

  /** The node at the other end of each wire from an outlet. */
  List<String> readers(Outlet outlet) {
    return plan.graph().consumers(outlet.node()).stream()
        .flatMap(id -> plan.graph().inputs(id).all().stream().filter(outlet::equals).map(_ -> id))
        .toList();
  }

  private Map<String, Shape> foresee(String id) {
    Inputs<Shape> inputs = plan.graph().inputs(id).map(this::shape);
    Map<String, Shape> outputs =
        new HashMap<>(
            NodePlanning.forecast(
                    definition(id), plan.flow().node(id).settings(), inputs, resources, faults)
                .outputs());
    boolean awaitsPredictions =
        Optional.ofNullable(outputs.get(Port.TABLE.name()))
            .flatMap(Shape::columns)
            .filter(
                schema -> schema.isPending("prediction") && plan.graph().mainInput(id).isEmpty())
            .isPresent();
    Chain.wiredTo(plan.graph(), id)
        .filter(_ -> awaitsPredictions)
        .ifPresent(
            chain ->
                outputs.put(
                    Port.TABLE.name(),
                    new Shape.OfTable(rescored(chain, outputs.containsKey(Port.MODEL.name())))));
    return outputs;
  }

  /**
   * Planning cannot tell the table of a node that trains a model again. With the model comes its
   * learner's table. Without it come held-out rows as they entered the chain, with predictions.
   */
  private Schema rescored(Chain chain, boolean givesModel) {
    Schema scored = schema(new Outlet(chain.learner(), Port.TABLE.name()));
    if (givesModel) {
      return scored;
    }
    Schema rows = schema(chain.entry()).withPending("");
    for (Column column : Frame.others(scored)) {
      rows = rows.with(column);
    }
    return rows.find(Role.PART).isPresent()
        ? rows
        : rows.with(Column.of(rows.freshName("part"), ColumnType.TEXT).withRole(Role.PART));
  }

  private Schema wholeSchema(Outlet wire) {
    return shape(wire).columns().orElse(Schema.unknown());
  }

  private Shape shape(Outlet wire) {
    return requireNonNull(requireNonNull(shapes.get(wire.node())).get(wire.port()));
  }

  private Optional<Result> result(String node) {
    return Optional.ofNullable(ran.nodes().get(node)).flatMap(NodeOutcome::result);
  }
}
