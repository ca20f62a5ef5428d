package dev.opflow.engine.run;

import dev.opflow.api.Port;
import dev.opflow.api.ProblemException;
import dev.opflow.api.Trait;
import dev.opflow.api.Workers;
import dev.opflow.api.model.Recipe;
import dev.opflow.api.plain.Fingerprint;
import dev.opflow.engine.cache.Result;
import dev.opflow.engine.cache.ResultCache;
import dev.opflow.engine.cache.Summary;
import dev.opflow.engine.catalog.Definition;
import dev.opflow.engine.codec.Codec;
import dev.opflow.engine.files.FlowResources;
import dev.opflow.engine.flow.Node;
import dev.opflow.engine.flow.Problem;
import dev.opflow.engine.node.Forecast;
import dev.opflow.engine.node.Inputs;
import dev.opflow.engine.node.Monitor;
import dev.opflow.engine.node.NodeContext;
import dev.opflow.engine.node.Product;
import dev.opflow.engine.node.Surroundings;
import dev.opflow.engine.node.Yield;
import dev.opflow.engine.plan.NodeKey;
import dev.opflow.engine.plan.Outlet;
import dev.opflow.engine.plan.Plan;
import dev.opflow.engine.settings.Bound;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CancellationException;

/** Brings about one node's result: from the cache if it can, or else by running its operator. */
final class NodeRunner {
  private final Plan plan;
  private final Services services;
  private final FlowResources resources;
  private final Workers workers;
  private final Codec codec;

  /** Why a node is run. */
  enum Purpose {
    /** It was asked for, so a result that was cut short by hand will not do. */
    TARGET,
    /** A target needs it. */
    INPUT,
    /** A recipe reruns it on other parts. The result is not worth a place on disk. */
    INPUT_OF_TRIAL,
    /** As before, and it makes the model: it may leave out all that a trial does not look at. */
    TRIAL
  }

  NodeRunner(Plan plan, Services services, FlowResources resources, Workers workers) {
    this.plan = plan;
    this.services = services;
    this.resources = resources;
    this.workers = workers;
    this.codec = services.codecs().apply(plan.catalog());
  }

  /** A runner for the same nodes with other settings, which the recipes of those nodes then see. */
  NodeRunner with(Plan changed) {
    return new NodeRunner(changed, services, resources, workers);
  }

  /** This runner, on other workers. */
  NodeRunner on(Workers others) {
    return new NodeRunner(plan, services, resources, others);
  }

  /**
   * Runs a node. Nothing that its operator throws gets past this.
   *
   * @param results those of the nodes above it
   */
  NodeOutcome run(Node node, Map<String, Result> results, RunListener listener, Purpose purpose) {
    Attempt attempt = new Attempt(node, results);
    try {
      return attempt.run(listener, purpose);
    } catch (CancellationException _) {
      return NodeOutcome.notRun(NodeOutcome.State.CANCELLED);
    } catch (Throwable failure) {
      return attempt.failed(
          List.of(
              services
                  .faults()
                  .explain("The operator \"%s\"".formatted(node.operator()), failure)));
    }
  }

  private final class Attempt {
    private final long start = System.nanoTime();
    private final Node node;
    private final Definition definition;
    private final Upstream upstream;
    private final Inputs<Product> inputs;
    private Optional<NodeKey> key = Optional.empty();
    private Optional<Yield> beforeFailure = Optional.empty();

    Attempt(Node node, Map<String, Result> results) {
      this.node = node;
      this.definition = plan.graph().definition(node.id()).orElseThrow();
      this.upstream = new Upstream(plan.graph(), node.id(), results);
      this.inputs = upstream.inputs();
    }

    NodeOutcome run(RunListener listener, Purpose purpose) {
      Bound bound = definition.form().bind(node.settings());
      if (!bound.problems().isEmpty()) {
        return failed(bound.problems());
      }
      Record settings = bound.settings().orElseThrow();
      String files = hashFiles(bound);
      key = Optional.of(keyOf(settings, files));
      boolean isTrial = purpose == Purpose.TRIAL;
      String hash = isTrial ? Fingerprint.of(key.get().hash(), purpose) : key.get().hash();
      Optional<Result> cached = lookUp(hash, purpose);
      if (cached.isPresent()) {
        return done(cached.get(), true);
      }
      Monitor monitor = isTrial ? Monitor.TRIAL : listener.started(node.id());
      List<ProblemException> problems = forecast(files).problems();
      if (!problems.isEmpty()) {
        return failed(problems);
      }
      Result result = compute(settings, hash, monitor);
      if (isReusable() && !files.equals(hashFiles(bound))) {
        throw new ProblemException(
            "The file changed while it was being read. Run the flow again once it is complete.");
      }
      services
          .cache()
          .filter(_ -> !definition.is(Trait.SIDE_EFFECT))
          .ifPresent(cache -> keep(cache, hash, result, purpose));
      return done(result, false);
    }

    NodeOutcome failed(List<ProblemException> problems) {
      return new NodeOutcome(
          NodeOutcome.State.FAILED,
          false,
          seconds(),
          key,
          Optional.empty(),
          problems.stream().map(problem -> Problem.of(node.id(), problem)).toList(),
          beforeFailure);
    }

    private String hashFiles(Bound bound) {
      return services.forecaster().checkFiles(bound, resources, workers);
    }

    private NodeKey keyOf(Record settings, String files) {
      return new NodeKey(
          NodeKey.ofSettings(plan.expansion(), node, settings, plan.cluster()),
          files,
          upstream.hash());
    }

    private boolean isReusable() {
      return !definition.is(Trait.SIDE_EFFECT) && !definition.is(Trait.VOLATILE);
    }

    private Optional<Result> lookUp(String hash, Purpose purpose) {
      return services
          .cache()
          .filter(_ -> isReusable())
          .flatMap(cache -> cache.load(hash, inputs, codec, workers))
          .filter(result -> purpose == Purpose.INPUT || !result.summary().cutShort());
    }

    private Forecast forecast(String files) {
      return services
          .forecaster()
          .forecast(definition, node, files, inputs.map(Product::shape), resources, workers);
    }

    private Result compute(Record settings, String hash, Monitor monitor) {
      Surroundings surroundings =
          new Surroundings(
              seed(),
              workers,
              plan.cluster(),
              resources,
              monitor,
              this::recipeAt,
              upstream::earlierStages,
              upstream::rawNames,
              upstream::operatorsAt);
      Yield given =
          NodeContext.run(
              definition,
              settings,
              inputs,
              surroundings,
              said -> beforeFailure = Optional.of(said));
      String identity =
          definition.is(Trait.VOLATILE) || given.cutShort()
              ? ContentIdentity.of(given, workers)
              : hash;
      return new Result(Summary.of(identity, seconds(), given, workers), given.products());
    }

    private Recipe recipeAt(Port.OfModel port) {
      Outlet model = plan.graph().inputs(node.id()).at(port).getFirst();
      return ChainRecipe.of(plan, node.id(), model, upstream.results(), NodeRunner.this, workers);
    }

    /**
     * Each operator has a stream of its own, whatever the node is called and wherever it stands.
     */
    private long seed() {
      return HexFormat.fromHexDigitsToLong(
          Fingerprint.of(plan.flow().seed(), definition.id()), 0, 16);
    }

    private void keep(ResultCache cache, String hash, Result result, Purpose purpose) {
      // What a cluster holds is gone when this process ends.
      if (plan.cluster().isEmpty() && (purpose == Purpose.TARGET || purpose == Purpose.INPUT)) {
        cache.store(hash, result, inputs, codec, workers);
      } else {
        cache.remember(hash, result);
      }
    }

    private NodeOutcome done(Result result, boolean cached) {
      return new NodeOutcome(
          NodeOutcome.State.DONE, cached, seconds(), key, Optional.of(result), List.of());
    }

    private double seconds() {
      return (System.nanoTime() - start) / 1e9;
    }
  }
}
