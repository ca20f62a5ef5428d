package dev.opflow.engine.run;

import static java.util.Objects.requireNonNull;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.opflow.api.ProblemException;
import dev.opflow.api.Trait;
import dev.opflow.api.Workers;
import dev.opflow.api.plain.Fingerprint;
import dev.opflow.engine.cache.Result;
import dev.opflow.engine.cache.Summary;
import dev.opflow.engine.flow.Flow;
import dev.opflow.engine.flow.Node;
import dev.opflow.engine.node.Product;
import dev.opflow.engine.plan.Outlet;
import dev.opflow.engine.plan.Plan;
import dev.opflow.engine.plan.Searchable;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Runs the nodes of one chain again. Trials share the results that their settings do not affect.
 */
final class Reruns {
  private static final int MAX_SHARED = 500;

  private final Plan plan;
  private final Searchable searchable;
  private final String maker;

  /** Unlike the run's cache, this is always there, and also holds what is still being computed. */
  private final Cache<String, Once> shared =
      Caffeine.newBuilder().maximumSize(MAX_SHARED).softValues().executor(Runnable::run).build();

  /** Reruns of the chain that ends in the maker, which gives the model. */
  Reruns(Plan plan, Searchable searchable, String maker) {
    this.plan = plan;
    this.searchable = searchable;
    this.maker = maker;
  }

  /** Replaces the results of these nodes. */
  void run(
      List<String> nodes,
      Map<String, Object> settings,
      Map<String, Result> results,
      boolean isTrial,
      NodeRunner runner,
      Workers workers) {
    Plan tried = plan.with(searchable.locate(settings));
    Flow flow = tried.flow();
    NodeRunner changed = runner.with(tried);
    for (String id : nodes) {
      workers.checkCancelled();
      if (plan.graph().is(id, Trait.SIDE_EFFECT)) {
        results.put(id, handedOn(id, results));
        continue;
      }
      NodeRunner.Purpose purpose = purpose(id, isTrial);
      Supplier<NodeOutcome> run =
          () -> changed.run(flow.node(id), results, RunListener.NONE, purpose);
      NodeOutcome outcome =
          purpose == NodeRunner.Purpose.INPUT_OF_TRIAL
              ? shared.get(key(flow.node(id), results), _ -> new Once()).get(run)
              : run.get();
      workers.checkCancelled();
      results.put(
          id,
          outcome
              .result()
              .orElseThrow(() -> new ProblemException(outcome.problems().getFirst().toString())));
    }
  }

  /** A full rerun is kept like any result, so the flow finds it once the settings are applied. */
  private NodeRunner.Purpose purpose(String id, boolean isTrial) {
    if (!isTrial) {
      return NodeRunner.Purpose.TARGET;
    }
    return id.equals(maker) ? NodeRunner.Purpose.TRIAL : NodeRunner.Purpose.INPUT_OF_TRIAL;
  }

  private String key(Node node, Map<String, Result> results) {
    return Fingerprint.of(
        node.id(),
        node.settings().toString(),
        new Upstream(plan.graph(), node.id(), results).hash());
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

  /** A result that no node gave, and that is only ever an input. */
  static Result standIn(String identity, Map<String, Product> products) {
    return new Result(
        new Summary(identity, false, 0, Map.of(), Map.of(), List.of(), List.of(), Optional.empty()),
        products);
  }

  /** The first thread to ask runs the node. Others may wait, since it never waits for them. */
  private static final class Once {
    private @Nullable NodeOutcome outcome;

    synchronized NodeOutcome get(Supplier<NodeOutcome> run) {
      if (outcome == null || outcome.state() == NodeOutcome.State.CANCELLED) {
        outcome = run.get();
      }
      return outcome;
    }
  }
}
