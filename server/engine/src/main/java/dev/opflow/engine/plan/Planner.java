package dev.opflow.engine.plan;

import static java.util.Objects.requireNonNull;

import dev.opflow.api.ProblemException;
import dev.opflow.api.Workers;
import dev.opflow.engine.cache.ResultCache;
import dev.opflow.engine.cache.Summary;
import dev.opflow.engine.catalog.Catalog;
import dev.opflow.engine.catalog.Definition;
import dev.opflow.engine.cluster.ClusterLink;
import dev.opflow.engine.codec.Codec;
import dev.opflow.engine.components.Expansion;
import dev.opflow.engine.files.FlowResources;
import dev.opflow.engine.flow.Address;
import dev.opflow.engine.flow.Flow;
import dev.opflow.engine.flow.Node;
import dev.opflow.engine.flow.NodeIds;
import dev.opflow.engine.flow.Problem;
import dev.opflow.engine.node.Forecast;
import dev.opflow.engine.node.Inputs;
import dev.opflow.engine.node.Shape;
import dev.opflow.engine.settings.Bound;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.stream.Stream;

/** Plans one flow, node by node. A node with a problem does not hide the problems of others. */
public final class Planner {
  private final Expansion expansion;
  private final Flow flow;
  private final Forecaster forecaster;
  private final FlowResources resources;
  private final Optional<ResultCache> cache;
  private final Codec codec;
  private final Optional<ClusterLink> cluster;
  private final Workers workers;
  private final List<Problem> problems = new ArrayList<>();
  private final Map<String, NodePlan> nodes = new LinkedHashMap<>();
  private final Graph graph;
  private final Set<String> miswired = new HashSet<>();

  /** A planner that takes exact schemas from the results that the cache has. */
  public Planner(
      Flow stated,
      Catalog catalog,
      Forecaster forecaster,
      FlowResources resources,
      Optional<ResultCache> cache,
      Codec codec,
      Optional<ClusterLink> cluster,
      Workers workers) {
    this.cluster = cluster;
    this.workers = workers;
    this.forecaster = forecaster;
    this.resources = resources;
    this.cache = cache;
    this.codec = codec;
    this.expansion = Expansion.of(stated, catalog, resources);
    problems.addAll(expansion.problems());
    this.graph = new Graph(expansion, problems);
    this.flow = graph.nodesOf(expansion);
    expansion.unsettled().forEach(setting -> miswired.add(setting.node()));
    problems.forEach(problem -> problem.node().ifPresent(miswired::add));
  }

  /**
   * Plans the flow, whose file is in that folder.
   *
   * @throws CancellationException if the workers are stopped meanwhile
   */
  public Plan plan(Path folder) {
    Map<String, Bound> bound = new HashMap<>();
    for (String id : graph.order()) {
      graph.definition(id).ifPresent(definition -> bound.put(id, bind(flow.node(id), definition)));
    }
    for (String id : graph.order()) {
      nodes.put(
          id,
          graph
              .definition(id)
              .map(definition -> plan(flow.node(id), definition, requireNonNull(bound.get(id))))
              .orElse(NodePlan.UNKNOWN));
    }
    Reordering reordering =
        new Reordering(expansion, graph, outlet -> shapeAt(outlet).flatMap(Shape::columns));
    problems.addAll(new LeakCheck(graph, reordering).problems());
    problems.addAll(new SpaceCheck(expansion, graph).problems());
    if (cluster.isPresent()) {
      problems.addAll(new Placement(flow, graph, nodes).problems(forecaster, resources));
    }
    return new Plan(expansion, flow, folder, graph, nodes, sortedProblems(), cluster);
  }

  /** Every operator starts to get ready before any is planned, since planning may read files. */
  private static Bound bind(Node node, Definition definition) {
    Bound bound = definition.form().bind(node.settings());
    try {
      bound.settings().ifPresent(definition.operator()::warmUp);
    } catch (Throwable _) {
      // Nothing depends on it. Planning reports what is wrong with the node or its operator.
    }
    return bound;
  }

  private NodePlan plan(Node node, Definition definition, Bound bound) {
    workers.checkCancelled();
    String files;
    try {
      files = forecaster.checkFiles(bound, resources, workers);
    } catch (ProblemException problem) {
      report(node, Stream.concat(bound.problems().stream(), Stream.of(problem)).toList());
      return NodePlan.UNKNOWN;
    }
    Optional<NodeKey> key = key(node, bound, files);
    Optional<Summary> cached = key.flatMap(found -> lookUp(node, found.hash()));
    if (cached.isPresent()) {
      return new NodePlan(cached.get().shapes(), Optional.empty(), key, cached);
    }
    Forecast foreseen = forecast(node, definition, bound, files);
    report(node, foreseen.problems());
    return new NodePlan(
        foreseen.outputs(),
        Optional.of(foreseen),
        key.filter(_ -> foreseen.problems().isEmpty()),
        cached);
  }

  /** What is on disk can be read only beside the results above it. */
  private Optional<Summary> lookUp(Node node, String key) {
    if (!graph.producers(node.id()).stream().allMatch(id -> planned(id).cached().isPresent())) {
      return cache.flatMap(results -> results.remembered(key));
    }
    Inputs<Shape> inputs = graph.inputs(node.id()).map(wire -> shapeAt(wire).orElseThrow());
    return cache.flatMap(results -> results.summary(key, inputs, codec));
  }

  private Forecast forecast(Node node, Definition definition, Bound bound, String files) {
    Inputs<Optional<Shape>> shapes = graph.inputs(node.id()).map(this::shapeAt);
    return miswired.contains(node.id()) || shapes.all().contains(Optional.empty())
        ? Forecast.unknown(definition, bound.problems())
        : forecaster.forecast(
            definition, node, files, shapes.map(Optional::orElseThrow), resources, workers);
  }

  private Optional<NodeKey> key(Node node, Bound bound, String files) {
    boolean sound =
        bound.problems().isEmpty()
            && !miswired.contains(node.id())
            && graph.producers(node.id()).stream().allMatch(id -> planned(id).key().isPresent());
    return bound
        .settings()
        .filter(_ -> sound)
        .map(
            settings ->
                new NodeKey(
                    NodeKey.ofSettings(expansion, node, settings, cluster),
                    files,
                    NodeKey.ofInputs(
                        graph.inputs(node.id()), id -> planned(id).identity().orElseThrow())));
  }

  private Optional<Shape> shapeAt(Outlet outlet) {
    return Optional.ofNullable(planned(outlet.node()).outputs().get(outlet.port()));
  }

  private NodePlan planned(String id) {
    return nodes.getOrDefault(id, NodePlan.UNKNOWN);
  }

  /** A setting that was left out for a problem is not also said to lack a value. */
  private void report(Node node, List<ProblemException> found) {
    for (ProblemException problem : found) {
      Optional<Address> place = problem.setting().map(name -> new Address(node.id(), name));
      if (place.filter(expansion.unsettled()::contains).isEmpty()) {
        problems.add(Problem.of(node.id(), problem));
      }
    }
  }

  /** In the order of the run. A component's own come where its first node does. */
  private List<Problem> sortedProblems() {
    Map<String, Integer> places = new HashMap<>();
    if (!problems.isEmpty()) {
      for (String id : graph.order()) {
        NodeIds.outwardFrom(id)
            .toList()
            .reversed()
            .forEach(node -> places.putIfAbsent(node, places.size()));
      }
    }
    return problems.stream()
        .sorted(
            Comparator.comparingInt(problem -> places.getOrDefault(problem.node().orElse(""), -1)))
        .toList();
  }
}
