package dev.opflow.engine.run;

import static java.util.Objects.requireNonNull;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.opflow.api.Fitting;
import dev.opflow.api.Workers;
import dev.opflow.api.cluster.Cluster;
import dev.opflow.api.cluster.Portable;
import dev.opflow.api.model.Recipe;
import dev.opflow.api.table.Batch;
import dev.opflow.api.table.Table;
import dev.opflow.api.table.Texts;
import dev.opflow.engine.cache.Result;
import dev.opflow.engine.cluster.ClusterLink;
import dev.opflow.engine.node.Product;
import dev.opflow.engine.plan.Chain;
import dev.opflow.engine.plan.Graph;
import dev.opflow.engine.plan.Outlet;
import dev.opflow.engine.plan.Plan;
import dev.opflow.engine.plan.Searchable;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntConsumer;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/**
 * Runs each trial of a chain as one task of a cluster. Every machine gets the chain's rows once, so
 * this is for tables that fit on one. A larger table is spread, and so is each trial's own work.
 */
final class TrialTasks {
  /** 256 MB, of which an executor with the default memory can work on a few copies. */
  private static final long MAX_CELLS = 32 << 20;

  private final ClusterLink link;
  private final Supplier<TrialKit> kit;

  /** By the very object, since a search tries the same few parts again and again. */
  private final Cache<Texts, Supplier<Texts>> sharedParts =
      Caffeine.newBuilder().weakKeys().executor(Runnable::run).build();

  private TrialTasks(ClusterLink link, Supplier<TrialKit> kit) {
    this.link = link;
    this.kit = kit;
  }

  /** Sends the kit to the plan's cluster, if there is one and the chain can run in its tasks. */
  static Optional<TrialTasks> of(
      Plan plan,
      Searchable searchable,
      Outlet model,
      Map<String, Result> results,
      Workers workers) {
    if (plan.cluster().isEmpty() || readsFiles(plan, searchable.chain())) {
      return Optional.empty();
    }
    Set<Outlet> feeding = feeding(plan.graph(), searchable.chain());
    long cells =
        feeding.stream()
            .flatMap(
                wire ->
                    requireNonNull(results.get(wire.node())).product(wire.port()).rows().stream())
            .mapToLong(table -> table.rowCount() * table.schema().columns().size())
            .sum();
    if (cells > MAX_CELLS) {
      return Optional.empty();
    }
    Map<String, Result> needed = new HashMap<>();
    for (String id : plan.graph().withAncestors(List.of(model.node()))) {
      needed.put(id, withRowsOf(feeding, id, requireNonNull(results.get(id))));
    }
    ClusterLink link = plan.cluster().get();
    TrialKit kit = new TrialKit(plan.onOneMachine(), searchable.searcher(), model, needed);
    return Optional.of(new TrialTasks(link, link.forNode(workers, Fitting.SILENT).share(kit)));
  }

  /** As {@link Recipe#tryOut}, in a task. It waits for that task. */
  <R> R run(
      Texts parts,
      Map<String, Object> settings,
      Portable<Recipe.Remade, R> judge,
      Workers workers) {
    Cluster cluster = link.forNode(workers, Fitting.SILENT);
    Supplier<TrialKit> sentKit = kit;
    Supplier<Texts> sentParts = sharedParts.get(parts, cluster::share);
    return cluster
        .spread(List.of(settings))
        .gather((_, tried) -> sentKit.get().recipe(workers).tryOut(sentParts.get(), tried, judge))
        .getFirst();
  }

  /** Threads that only wait for tasks, so that the driver's cores do not limit the cluster's. */
  Workers waiters(Workers run) {
    int slots = link.forNode(run, Fitting.SILENT).slots();
    return new Workers() {
      @Override
      public int threads() {
        return slots + 1;
      }

      @Override
      public void forEach(int count, IntConsumer task) {
        try (ThreadBudget budget = new ThreadBudget(slots)) {
          new SharedLoop(budget, run, count, task).run();
        }
      }

      @Override
      public void checkCancelled() {
        run.checkCancelled();
      }
    };
  }

  private static boolean readsFiles(Plan plan, Chain chain) {
    return chain.nodes().stream().map(plan::bound).anyMatch(bound -> !bound.files(false).isEmpty());
  }

  /** The wires that come into the chain from outside. */
  private static Set<Outlet> feeding(Graph graph, Chain chain) {
    return chain.nodes().stream()
        .flatMap(id -> graph.inputs(id).all().stream())
        .filter(wire -> !chain.nodes().contains(wire.node()))
        .collect(Collectors.toSet());
  }

  /** Of all other tables, a rerun looks at the columns at most. */
  private static Result withRowsOf(Set<Outlet> feeding, String id, Result result) {
    Map<String, Product> products = new LinkedHashMap<>(result.products());
    result
        .tables()
        .forEach(
            (port, table) -> {
              List<Batch> rows =
                  feeding.contains(new Outlet(id, port)) ? table.batches() : List.of();
              products.put(
                  port, new Product.OfTable(Table.of(table.schema(), rows, Workers.SERIAL)));
            });
    return new Result(result.summary(), products);
  }
}
