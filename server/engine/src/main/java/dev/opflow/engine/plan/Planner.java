package dev.opflow.engine.plan;

import static java.util.Objects.requireNonNull;

import dev.opflow.api.ProblemException;
import dev.opflow.engine.cache.Summary;
import dev.opflow.engine.catalog.Catalog;
import dev.opflow.engine.catalog.Definition;
import dev.opflow.engine.files.FlowResources;
import dev.opflow.engine.flow.Flow;
import dev.opflow.engine.flow.Node;
import dev.opflow.engine.flow.Problem;
import dev.opflow.engine.node.Forecast;
import dev.opflow.engine.node.Inputs;
import dev.opflow.engine.node.Shape;
import dev.opflow.engine.parameters.Allowance;
import dev.opflow.engine.parameters.Reference;
import dev.opflow.engine.parameters.Substitution;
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
import java.util.function.Function;
import java.util.stream.Stream;

/** Plans one flow, node by node. A node with a problem does not hide the problems of others. */
public final class Planner {
  private final Flow stated;
  private final Flow flow;
  private final Forecaster forecaster;
  private final FlowResources resources;
  private final Function<String, Optional<Summary>> cache;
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
      Function<String, Optional<Summary>> cache) {
    this.stated = stated;
    this.flow = filled(stated, catalog);
    this.forecaster = forecaster;
    this.resources = resources;
    this.cache = cache;
    this.graph = new Graph(flow, catalog, problems);
    problems.forEach(problem -> problem.node().ifPresent(miswired::add));
  }

  /** Plans the flow, whose file is in that folder. */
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
    problems.addAll(
        new LeakCheck(graph, outlet -> shapeAt(outlet).flatMap(Shape::columns)).problems());
    problems.addAll(new SpaceCheck(flow, graph).problems());
    List<String> order = graph.order();
    problems.sort(Comparator.comparingInt(problem -> order.indexOf(problem.node().orElse(""))));
    return new Plan(stated, flow, folder, graph, nodes, List.copyOf(problems));
  }

  private Flow filled(Flow unfilled, Catalog catalog) {
    Allowance allowance = new Allowance();
    Map<String, Node> filled = new LinkedHashMap<>(unfilled.nodes());
    for (Node node : unfilled.nodes().values()) {
      Optional<Definition> definition = catalog.find(node.operator());
      if (definition.isPresent() && !node.bypass() && Reference.isIn(node.settings())) {
        Substitution values = new Substitution(unfilled, path -> path, allowance);
        filled.put(
            node.id(),
            node.withSettings(values.fill(node.settings(), definition.get().form().settings())));
        report(node, values.problems());
      }
    }
    return unfilled.withNodes(filled);
  }

  /** Every operator starts to get ready before any is planned, since planning may read files. */
  private static Bound bind(Node node, Definition definition) {
    Bound bound = definition.form().bind(node.settings());
    try {
      bound.settings().ifPresent(definition.operator()::warmUp);
    } catch (RuntimeException | LinkageError _) {
      // Nothing depends on it. Planning reports what is wrong with the node or its operator.
    }
    return bound;
  }

  private NodePlan plan(Node node, Definition definition, Bound bound) {
    String files;
    try {
      files = forecaster.checkFiles(bound, resources);
    } catch (ProblemException problem) {
      report(node, Stream.concat(bound.problems().stream(), Stream.of(problem)).toList());
      return NodePlan.UNKNOWN;
    }
    Optional<NodeKey> key = key(node, definition, bound, files);
    Optional<Summary> cached = key.flatMap(found -> cache.apply(found.hash()));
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

  private Forecast forecast(Node node, Definition definition, Bound bound, String files) {
    Inputs<Optional<Shape>> shapes = graph.inputs(node.id()).map(this::shapeAt);
    return miswired.contains(node.id()) || shapes.all().contains(Optional.empty())
        ? Forecast.unknown(definition, bound.problems())
        : forecaster.forecast(
            definition, node, files, shapes.map(Optional::orElseThrow), resources);
  }

  private Optional<NodeKey> key(Node node, Definition definition, Bound bound, String files) {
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
                    NodeKey.ofSettings(definition, settings, flow.seed()),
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

  /** A setting that was left out for its parameter's sake is not also said to lack a value. */
  private void report(Node node, List<ProblemException> found) {
    List<Problem> earlier = miswired.contains(node.id()) ? List.copyOf(problems) : List.of();
    found.stream()
        .map(problem -> Problem.of(node.id(), problem))
        .filter(problem -> earlier.stream().noneMatch(problem::isAtSameSetting))
        .forEach(problems::add);
  }
}
