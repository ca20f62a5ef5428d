package dev.opflow.engine.run;

import static java.util.Objects.requireNonNull;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.opflow.api.ProblemException;
import dev.opflow.api.Workers;
import dev.opflow.api.cluster.Portable;
import dev.opflow.api.model.Division;
import dev.opflow.api.model.Provenance;
import dev.opflow.api.model.Recipe;
import dev.opflow.api.plain.Fingerprint;
import dev.opflow.api.table.Part;
import dev.opflow.api.table.Table;
import dev.opflow.api.table.Texts;
import dev.opflow.engine.cache.Result;
import dev.opflow.engine.models.Provenances;
import dev.opflow.engine.node.Product;
import dev.opflow.engine.plan.Chain;
import dev.opflow.engine.plan.Outlet;
import dev.opflow.engine.plan.Plan;
import dev.opflow.engine.plan.Searchable;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BooleanSupplier;

/** The recipe of a model, from the {@link Chain} of nodes that made it. */
final class ChainRecipe implements Recipe {
  private final Plan plan;
  private final Outlet model;
  private final Searchable searchable;
  private final Chain chain;
  private final Map<String, Result> fixed;
  private final NodeRunner runner;
  private final Workers workers;
  private final Memo memo;

  /** What reruns from the same results have in common, whichever workers they are on. */
  private static final class Memo {
    /** By the very object, since a search tries the same few parts again and again. */
    final Cache<Texts, Result> entries =
        Caffeine.newBuilder().weakKeys().softValues().executor(Runnable::run).build();

    /** Has one entry, once a trial has asked for it. */
    final Map<Outlet, Optional<TrialTasks>> tasks = new ConcurrentHashMap<>();

    final Reruns reruns;

    Memo(Reruns reruns) {
      this.reruns = reruns;
    }
  }

  private ChainRecipe(
      Plan plan,
      Outlet model,
      Searchable searchable,
      Map<String, Result> fixed,
      NodeRunner runner,
      Workers workers,
      Memo memo) {
    this.plan = plan;
    this.model = model;
    this.searchable = searchable;
    this.chain = searchable.chain();
    this.fixed = fixed;
    this.runner = runner;
    this.workers = workers;
    this.memo = memo;
  }

  /**
   * The recipe of the model at an outlet, for the node that asks, given the results of the run so
   * far.
   */
  static ChainRecipe of(
      Plan plan,
      String asker,
      Outlet model,
      Map<String, Result> results,
      NodeRunner runner,
      Workers workers) {
    Chain chain =
        Chain.of(plan.graph(), model.node())
            .orElseThrow(
                () ->
                    new ProblemException(
                        "The model from \"%s\" was not trained in this flow, so it cannot be trained again. Wire a learner to this node."
                            .formatted(model.node())));
    Searchable searchable = new Searchable(plan.expansion(), plan.graph(), chain, asker);
    return new ChainRecipe(
        plan,
        model,
        searchable,
        results,
        runner,
        workers,
        new Memo(new Reruns(plan, searchable, model.node())));
  }

  @Override
  public Table rows() {
    var _ = scoredIn(fixed); // Better said before the rows are divided than by the first fold.
    return tableAt(chain.entry());
  }

  @Override
  public List<Table> stages() {
    return Chain.stages(plan.graph(), chain.learner()).stream().map(this::tableAt).toList();
  }

  @Override
  public Division division() {
    return chain.division(plan);
  }

  @Override
  public long seed() {
    return plan.flow().seed();
  }

  @Override
  public Optional<Provenance> provenance() {
    return Optional.of(Provenances.of(plan, model.node(), fixed));
  }

  @Override
  public boolean takesWholeNumbers(String setting) {
    return searchable.takesWholeNumbers(setting);
  }

  @Override
  public Remade tryOut(Texts parts, Map<String, Object> settings) {
    return tryOut(parts, settings, remade -> remade);
  }

  @Override
  public <R> R tryOut(Texts parts, Map<String, Object> settings, Portable<Remade, R> judge) {
    return tasks()
        .map(tasks -> tasks.run(parts, settings, judge, workers))
        .orElseGet(() -> judge.apply(tryFromHere(parts, settings)));
  }

  @Override
  public Workers triers(Workers own) {
    return tasks().map(tasks -> tasks.waiters(own)).orElse(own);
  }

  private Optional<TrialTasks> tasks() {
    return memo.tasks.computeIfAbsent(
        model, _ -> TrialTasks.of(plan, searchable, model, fixed, workers));
  }

  private Remade tryFromHere(Texts parts, Map<String, Object> settings) {
    Map<String, Result> results = new HashMap<>(fixed);
    results.put(chain.entry().node(), memo.entries.get(parts, this::entryWith));
    memo.reruns.run(chain.nodes(), settings, results, true, runner, workers);
    Remade remade = remade(results);
    return new Remade(remade.model(), remade.scored().part(Part.TEST));
  }

  @Override
  public Remade remake(Map<String, Object> settings) {
    Set<String> affected =
        plan.graph()
            .withDescendants(
                settings.keySet().stream()
                    .map(searchable::nodesChangedBy)
                    .flatMap(List::stream)
                    .toList());
    Map<String, Result> results = new HashMap<>(fixed);
    memo.reruns.run(
        chain.nodes().stream().filter(affected::contains).toList(),
        settings,
        results,
        false,
        runner,
        workers);
    return remade(results);
  }

  @Override
  public Recipe onParts(Texts parts) {
    Map<String, Result> results = new HashMap<>(fixed);
    results.put(chain.entry().node(), entryWith(parts));
    memo.reruns.run(chain.nodes(), Map.of(), results, false, runner, workers);
    return of(plan, searchable.searcher(), model, results, runner, workers);
  }

  @Override
  public Recipe until(BooleanSupplier condition) {
    return on(workers.until(condition));
  }

  /** This recipe, on other workers. */
  ChainRecipe on(Workers others) {
    return new ChainRecipe(plan, model, searchable, fixed, runner.on(others), others, memo);
  }

  private Remade remade(Map<String, Result> results) {
    Result made = requireNonNull(results.get(model.node()));

    return new Remade(
        ((Product.OfModel) made.product(model.port())).model(), scoredIn(results).on(workers));
  }

  /** A node that gives a model gives the scored rows too, as its first table, unless it refits. */
  private Table scoredIn(Map<String, Result> results) {
    return requireNonNull(results.get(model.node())).tables().values().stream()
        .findFirst()
        .orElseThrow(
            () ->
                new ProblemException(
                    "\"%s\" leaves no rows to score its model on. Wire the model from before \"%<s\" to this node."
                        .formatted(model.node())));
  }

  private Result entryWith(Texts parts) {
    Result entry = requireNonNull(fixed.get(chain.entry().node()));
    Map<String, Product> products = new LinkedHashMap<>(entry.products());
    products.put(chain.entry().port(), new Product.OfTable(rowsWith(parts)));
    return Reruns.standIn(
        Fingerprint.of(entry.summary().identity(), chain.entry().port(), parts), products);
  }

  private Table tableAt(Outlet wire) {
    return requireNonNull(fixed.get(wire.node()))
        .product(wire.port())
        .rows()
        .orElseThrow()
        .on(workers);
  }
}
