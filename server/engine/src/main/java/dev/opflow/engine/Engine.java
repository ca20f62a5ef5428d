package dev.opflow.engine;

import static java.util.Objects.requireNonNull;

import dev.opflow.api.Workers;
import dev.opflow.engine.cache.Result;
import dev.opflow.engine.cache.ResultCache;
import dev.opflow.engine.catalog.Catalog;
import dev.opflow.engine.catalog.Definition;
import dev.opflow.engine.cluster.ClusterLink;
import dev.opflow.engine.codec.Codec;
import dev.opflow.engine.files.Access;
import dev.opflow.engine.files.FaultLog;
import dev.opflow.engine.files.FlowResources;
import dev.opflow.engine.files.Leftovers;
import dev.opflow.engine.files.Workspace;
import dev.opflow.engine.flow.Flow;
import dev.opflow.engine.models.ModelFiles;
import dev.opflow.engine.node.Forecast;
import dev.opflow.engine.node.Inputs;
import dev.opflow.engine.node.Product;
import dev.opflow.engine.node.Shape;
import dev.opflow.engine.plan.Forecaster;
import dev.opflow.engine.plan.NodeKey;
import dev.opflow.engine.plan.NodePlan;
import dev.opflow.engine.plan.Plan;
import dev.opflow.engine.plan.Planner;
import dev.opflow.engine.plugins.Installed;
import dev.opflow.engine.plugins.PluginFolder;
import dev.opflow.engine.run.Run;
import dev.opflow.engine.run.RunListener;
import dev.opflow.engine.run.RunOutcome;
import dev.opflow.engine.run.Services;
import dev.opflow.engine.run.ThreadBudget;
import dev.opflow.engine.run.Upstream;
import java.nio.file.Path;
import java.util.Collection;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.function.BooleanSupplier;

/** Plans and runs the flows of one workspace. Any number of threads may use it at once. */
public final class Engine implements AutoCloseable {
  /** The size of the cache on disk, unless another is given. */
  public static final long DEFAULT_CACHE_BYTES = 4L << 30;

  private final PluginFolder plugins;
  private final Workspace workspace;
  private final Access access;
  private final Services services;
  private final ModelFiles modelFiles = new ModelFiles(() -> codec(catalog()));

  /**
   * An engine.
   *
   * @param catalog the built-in operators
   * @param threads how many threads all its runs share
   * @param cacheBytes the size of the cache on disk; with 0, results are neither reused nor kept
   */
  public Engine(Catalog catalog, Workspace workspace, Access access, int threads, long cacheBytes) {

    this.workspace = workspace;
    this.access = access;
    FaultLog faults = new FaultLog(workspace.faultLog());
    this.plugins = new PluginFolder(catalog, workspace, access, faults);
    Optional<ResultCache> cache =
        cacheBytes == 0
            ? Optional.empty()
            : Optional.of(new ResultCache(workspace.cache(), cacheBytes, faults));
    this.services =
        new Services(new ThreadBudget(threads), new Forecaster(faults), cache, faults, this::codec);
    plugins.whenRetired(services.forecaster()::forget);
    cache.ifPresent(results -> plugins.whenRetired(results::forget));
    Leftovers.removeFrom(workspace.scratch());
  }

  /** The installed operators, with those of the plugins that the workspace has by now. */
  public Catalog catalog() {
    return plugins.refreshed().catalog();
  }

  /**
   * The operators, and what became of each jar. While no jar changes, it is the very same object.
   */
  public Installed installed() {
    return plugins.refreshed();
  }

  /** Why jars in the workspace's plugins folder are left out, by file name. */
  public Map<String, String> refusedPlugins() {
    return plugins.refreshed().refusals();
  }

  /** The workspace. */
  public Workspace workspace() {
    return workspace;
  }

  /** Where faults that are not the user's are logged. */
  public FaultLog faults() {
    return services.faults();
  }

  /** The files that a flow in that folder may reach. Close them after use. */
  public FlowResources resources(Path folder) {
    return resources(folder, modelFiles);
  }

  /** Reads and writes model files at any path, with the records of the workspace's plugins. */
  public ModelFiles modelFiles() {
    return modelFiles;
  }

  /** Plans a flow whose file is in that folder. Nothing runs. */
  public Plan plan(Flow flow, Path folder) {
    return plan(flow, folder, Optional.empty());
  }

  /** The same, for a run on a cluster if one is given. Nothing connects to it yet. */
  public Plan plan(Flow flow, Path folder, Optional<ClusterLink> cluster) {
    return planUnlessStopped(flow, folder, cluster, () -> false).orElseThrow();
  }

  /** The same, or nothing once the condition holds. Hashing large files can take minutes. */
  public Optional<Plan> planUnlessStopped(
      Flow flow, Path folder, Optional<ClusterLink> cluster, BooleanSupplier isStopped) {
    Catalog catalog = catalog();
    Codec codec = codec(catalog);
    try (FlowResources resources = resources(folder, new ModelFiles(() -> codec))) {
      Planner planner =
          new Planner(
              flow,
              catalog,
              services.forecaster(),
              resources,
              services.cache(),
              codec,
              cluster,
              Workers.SERIAL.until(isStopped));
      return Optional.of(planner.plan(folder));
    } catch (CancellationException _) {
      return Optional.empty();
    }
  }

  /**
   * Plans a node that {@link #plan} passed over because it has a result, for the sake of its form.
   */
  public Optional<Forecast> forecast(Plan plan, String node) {
    NodePlan planned = plan.node(node);
    if (planned.forecast().isPresent() || planned.key().isEmpty()) {
      return planned.forecast();
    }
    Inputs<Shape> inputs =
        plan.graph()
            .inputs(node)
            .map(outlet -> requireNonNull(plan.node(outlet.node()).outputs().get(outlet.port())));
    try (FlowResources resources = resources(plan.folder())) {
      Definition definition = plan.graph().definition(node).orElseThrow();
      return Optional.of(
          services
              .forecaster()
              .forecast(
                  definition,
                  plan.flow().node(node),
                  planned.key().get().files(),
                  inputs,
                  resources,
                  Workers.SERIAL));
    }
  }

  /** Starts to run the targets, and all that they need. */
  public Run start(Plan plan, Collection<String> targets, RunListener listener) {
    ModelFiles models = new ModelFiles(() -> codec(plan.catalog()));
    return new Run(plan, targets, services, resources(plan.folder(), models), listener);
  }

  /** Runs a whole flow, and waits for it. */
  public RunOutcome run(Plan plan, RunListener listener) {
    return start(plan, plan.nodes().keySet(), listener).outcome().join();
  }

  /** A node's result, if the cache has it and those above it. Nothing runs. */
  public Optional<Result> cachedResult(Plan plan, String node) {

    Map<String, Result> results = new HashMap<>();
    for (String id : plan.graph().orderUpTo(node)) {
      Optional<NodeKey> key = plan.node(id).key();
      if (key.isEmpty() || !results.keySet().containsAll(plan.graph().producers(id))) {
        return Optional.empty();
      }
      Inputs<Product> inputs = new Upstream(plan.graph(), id, results).inputs();
      services
          .cache()
          .flatMap(
              cache -> cache.load(key.get().hash(), inputs, codec(plan.catalog()), Workers.SERIAL))
          .ifPresent(result -> results.put(id, result));
    }
    return Optional.ofNullable(results.get(node));
  }

  /** Waits for the nodes under way, and for results to reach the disk. End the runs first. */
  @Override
  public void close() {
    services.budget().close();
    services.cache().ifPresent(ResultCache::close);
    plugins.close();
  }

  private Codec codec(Catalog catalog) {
    return plugins.codec(catalog);
  }

  private FlowResources resources(Path folder, ModelFiles models) {
    return new FlowResources(
        workspace, access, folder.toAbsolutePath(), models, Optional.of(plugins::copiesOfJars));
  }
}
