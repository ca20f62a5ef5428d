package dev.opflow.web.results;

import dev.opflow.api.model.Model;
import dev.opflow.api.model.Signature;
import dev.opflow.api.table.Column;
import dev.opflow.api.table.Derivation;
import dev.opflow.api.table.Lineage;
import dev.opflow.engine.Engine;
import dev.opflow.engine.cache.Summary;
import dev.opflow.engine.catalog.Catalog;
import dev.opflow.engine.flow.Fix;
import dev.opflow.engine.node.Notice;
import dev.opflow.engine.node.Shape;
import dev.opflow.engine.plan.Chain;
import dev.opflow.engine.plan.Plan;
import dev.opflow.engine.plan.Searchable;
import dev.opflow.web.protocol.Answer;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Describes a node's form and its results to the editor. */
public final class Descriptions {
  private Descriptions() {}

  /** What a node's form needs. A bypassed node has no columns to offer. */
  public static Answer.Form form(Engine engine, Plan plan, String node) {
    if (!plan.nodes().containsKey(node)) {
      return new Answer.Form(Map.of(), Map.of(), List.of(), List.of(), List.of());
    }
    Map<String, Shape> shapes = new LinkedHashMap<>(plan.node(node).outputs());
    plan.graph()
        .inputs(node)
        .byPort()
        .forEach(
            (port, wires) -> {
              shapes.remove(port);
              wires.stream()
                  .findFirst()
                  .map(wire -> plan.node(wire.node()).outputs().get(wire.port()))
                  .ifPresent(shape -> shapes.put(port, shape));
            });
    Map<String, Answer.Columns> columns = new LinkedHashMap<>();
    shapes.forEach(
        (port, shape) ->
            shape
                .choices()
                .ifPresent(
                    schema ->
                        columns.put(
                            port, new Answer.Columns(infos(schema.columns()), schema.isExact()))));
    List<String> chain =
        Chain.wiredTo(plan.graph(), node)
            .map(found -> new Searchable(plan.expansion(), plan.graph(), found, node).nodes())
            .orElse(List.of());
    return engine
        .forecast(plan, node)
        .map(
            forecast ->
                new Answer.Form(
                    columns,
                    forecast.inferred(),
                    remarks(node, forecast.notices()),
                    forecast.views(),
                    chain))
        .orElse(new Answer.Form(columns, Map.of(), List.of(), List.of(), chain));
  }

  /** All of a node's result but its rows. */
  public static Answer.Results results(Catalog catalog, String node, Summary summary) {
    Map<String, Answer.TableInfo> tables = new LinkedHashMap<>();
    summary
        .tables()
        .forEach(
            (port, table) ->
                tables.put(
                    port,
                    new Answer.TableInfo(
                        table.rows(), infos(table.schema().columns()), table.missing())));
    Map<String, Answer.ModelInfo> models = new LinkedHashMap<>();
    summary.models().forEach((port, model) -> models.put(port, info(catalog, model)));
    return new Answer.Results(tables, models, remarks(node, summary.notices()), summary.views());
  }

  private static Answer.ModelInfo info(Catalog catalog, Model model) {
    Signature signature = model.signature();
    return new Answer.ModelInfo(
        signature.task(),
        signature.label().name(),
        model.classes().names(),
        infos(model.requiredColumns()),
        steps(catalog, signature));
  }

  /** Steps go by the title of the operator that makes them. */
  private static List<Answer.StepInfo> steps(Catalog catalog, Signature signature) {
    Map<Class<?>, String> titles = new HashMap<>();
    catalog
        .all()
        .forEach(
            definition ->
                definition
                    .storedTypes()
                    .forEach(type -> titles.putIfAbsent(type, definition.description().title())));
    Map<String, Set<String>> columns = new LinkedHashMap<>();
    for (Derivation derivation : new Lineage(signature.features()).derivations()) {
      Class<?> type = derivation.step().getClass();
      Set<String> names =
          columns.computeIfAbsent(
              titles.getOrDefault(type, type.getSimpleName()), _ -> new LinkedHashSet<>());
      derivation.inputs().forEach(input -> names.add(input.name()));
    }
    return columns.entrySet().stream()
        .map(entry -> new Answer.StepInfo(entry.getKey(), List.copyOf(entry.getValue())))
        .toList();
  }

  static List<Answer.ColumnInfo> infos(List<Column> columns) {
    return columns.stream()
        .map(column -> new Answer.ColumnInfo(column.name(), column.type(), column.role()))
        .toList();
  }

  private static List<Answer.Remark> remarks(String node, List<Notice> notices) {
    return notices.stream()
        .map(
            notice ->
                new Answer.Remark(
                    notice.message(),
                    notice.suggestion().map(suggestion -> Fix.of(node, suggestion))))
        .toList();
  }
}
