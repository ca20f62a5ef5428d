package dev.opflow.engine.run;

import static java.util.Objects.requireNonNull;

import dev.opflow.api.ProblemException;
import dev.opflow.api.Trait;
import dev.opflow.api.Workers;
import dev.opflow.api.model.Recipe;
import dev.opflow.api.plain.Fingerprint;
import dev.opflow.api.table.Column;
import dev.opflow.api.table.ColumnType;
import dev.opflow.api.table.Role;
import dev.opflow.api.table.Table;
import dev.opflow.api.table.Texts;
import dev.opflow.api.table.Values;
import dev.opflow.engine.cache.Result;
import dev.opflow.engine.cache.Summary;
import dev.opflow.engine.flow.Flow;
import dev.opflow.engine.flow.Node;
import dev.opflow.engine.json.Json;
import dev.opflow.engine.node.Product;
import dev.opflow.engine.plan.Graph;
import dev.opflow.engine.plan.Outlet;
import dev.opflow.engine.plan.Plan;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Reruns the nodes between a split, or the first node that learns, and a learner. */
final class ChainRecipe implements Recipe {
  private final Plan plan;
  private final Outlet model;
  private final Outlet entry;
  private final List<String> chain;
  private final Map<String, Result> fixed;
  private final NodeRunner runner;
  private final Workers workers;

  private ChainRecipe(
      Plan plan,
      Outlet model,
      Outlet entry,
      List<String> chain,
      Map<String, Result> fixed,
      NodeRunner runner,
      Workers workers) {
    this.plan = plan;
    this.model = model;
    this.entry = entry;
    this.chain = chain;
    this.fixed = fixed;
    this.runner = runner;
    this.workers = workers;
  }

  /** The recipe of the model at an outlet, given the results of the run so far. */
  static Recipe of(
      Plan plan, Outlet model, Map<String, Result> results, NodeRunner runner, Workers workers) {
    Graph graph = plan.graph();
    if (!graph.is(model.node(), Trait.LEARNS) || graph.mainInput(model.node()).isEmpty()) {
      throw new ProblemException(
          "The model from \"%s\" cannot be trained again here. Wire the learner itself to this node."
              .formatted(model.node()));
    }
    Outlet entry = entry(graph, model.node());
    List<String> starts =
        graph.consumers(entry.node()).stream()
            .filter(id -> graph.is(entry.node(), Trait.SPLITS) || graph.is(id, Trait.LEARNS))
            .toList();
    Set<String> chain = graph.withDescendants(starts);
    chain.retainAll(graph.withAncestors(List.of(model.node())));
    return new ChainRecipe(
        plan,
        model,
        entry,
        graph.order().stream().filter(chain::contains).toList(),
        results,
        runner,
        workers);
  }

  /** Follows the rows upstream, to the split or else to the input of the first node that learns. */
  private static Outlet entry(Graph graph, String learner) {
    Outlet entry = graph.mainInput(learner).orElseThrow();
    for (Optional<Outlet> wire = Optional.of(entry);
        wire.isPresent();
        wire = graph.mainInput(wire.get().node())) {
      String node = wire.get().node();
      if (graph.is(node, Trait.SPLITS)) {
        return wire.get();
      }
      if (graph.is(node, Trait.LEARNS)) {
        entry = graph.mainInput(node).orElse(entry);
      }
    }
    return entry;
  }

  @Override
  public Table rows() {
    Table table = entryResult().product(entry.port()).rows().orElseThrow();
    return Table.of(table.schema(), table.batches(), workers);
  }

  @Override
  public Remade remake(Texts parts, Map<String, Object> settings) {
    Flow flow = withSettings(settings);
    Map<String, Result> results = new HashMap<>(fixed);
    results.put(entry.node(), withParts(parts));
    for (String id : chain) {
      workers.checkCancelled();
      results.put(
          id,
          plan.graph().is(id, Trait.SIDE_EFFECT)
              ? handedOn(id, results)
              : rerun(flow.node(id), results));
    }
    Result learned = requireNonNull(results.get(model.node()));
    Table scored = learned.tables().values().iterator().next();
    return new Remade(
        ((Product.OfModel) learned.product(model.port())).model(),
        Table.of(scored.schema(), scored.batches(), workers));
  }

  private Flow withSettings(Map<String, Object> settings) {
    Flow flow = plan.flow();
    for (Map.Entry<String, Object> setting : settings.entrySet()) {
      String address = setting.getKey();
      if (chain.stream().noneMatch(id -> address.startsWith(id + "."))) {
        throw new ProblemException(
            "\"%s\" is not a setting of the nodes that make the model: %s."
                .formatted(address, String.join(", ", chain)));
      }
      flow = flow.withSetting(address, Json.tree(setting.getValue()));
    }
    return flow;
  }

  private Result withParts(Texts parts) {
    Table rows = rows();
    Column column =
        rows.schema()
            .find(Role.PART)
            .orElseGet(
                () ->
                    Column.of(rows.schema().freshName("part"), ColumnType.TEXT)
                        .withRole(Role.PART));
    Table parted =
        rows.with(column, parts)
            .where(
                batch -> {
                  Values marks = batch.values(column.name());
                  return row -> !marks.isMissing(row);
                });
    Map<String, Product> products = new LinkedHashMap<>(entryResult().products());
    products.put(entry.port(), new Product.OfTable(parted));
    return standIn(Fingerprint.of(entryResult().summary().identity(), parts), products);
  }

  /** A skipped side effect gives its table as it got it. */
  private Result handedOn(String id, Map<String, Result> results) {
    Outlet source = plan.graph().mainInput(id).orElseThrow();
    Result input = requireNonNull(results.get(source.node()));
    Map<String, Product> products = new LinkedHashMap<>();
    plan.node(id)
        .outputs()
        .keySet()
        .forEach(port -> products.put(port, input.product(source.port())));
    return standIn(Fingerprint.of(input.summary().identity(), source.port()), products);
  }

  private Result rerun(Node node, Map<String, Result> results) {
    NodeOutcome outcome = runner.run(node, results, RunListener.NONE, NodeRunner.Purpose.TRIAL);
    workers.checkCancelled();
    return outcome
        .result()
        .orElseThrow(() -> new ProblemException(outcome.problems().getFirst().toString()));
  }

  private Result entryResult() {
    return requireNonNull(fixed.get(entry.node()));
  }

  /** A result that no node gave, and that is only ever an input. */
  private static Result standIn(String identity, Map<String, Product> products) {
    return new Result(
        new Summary(identity, false, 0, Map.of(), Map.of(), List.of(), List.of(), Optional.empty()),
        products);
  }
}
