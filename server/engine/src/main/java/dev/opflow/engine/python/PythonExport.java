package dev.opflow.engine.python;

import dev.opflow.api.Category;
import dev.opflow.api.Trait;
import dev.opflow.engine.Engine;
import dev.opflow.engine.files.FlowResources;
import dev.opflow.engine.plan.Graph;
import dev.opflow.engine.plan.Outlet;
import dev.opflow.engine.plan.Plan;
import dev.opflow.engine.run.Run;
import dev.opflow.engine.run.RunListener;
import dev.opflow.engine.run.RunOutcome;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;

/**
 * Writes a flow's script. What it says depends on the data, such as how a file was saved and which
 * categories there are, so the nodes that read and prepare tables run first. Nothing is written,
 * and a model is trained only if such a node needs its predictions.
 */
public final class PythonExport {
  private static final Set<Category> PREPARING =
      Set.of(Category.READ, Category.ROWS, Category.COLUMNS, Category.PREPARE);

  private PythonExport() {}

  /**
   * Runs the nodes that {@link #write} needs to have run, unless the plan has problems.
   *
   * @param started hears of the run, so as to cancel it
   */
  public static RunOutcome prepare(Engine engine, Plan plan, Consumer<Run> started) {
    if (!plan.problems().isEmpty()) {
      return RunOutcome.invalid(plan.problems());
    }
    Run run = engine.start(plan, targets(plan), RunListener.NONE);
    started.accept(run);
    return run.outcome().join();
  }

  private static List<String> targets(Plan plan) {
    Graph graph = plan.graph();
    Set<String> effects =
        graph.withDescendants(
            graph.order().stream().filter(id -> graph.is(id, Trait.SIDE_EFFECT)).toList());
    return graph.order().stream()
        .flatMap(
            id -> {
              Category category = graph.definition(id).orElseThrow().description().category();
              if (category == Category.LEARN && graph.is(id, Trait.LEARNS)) {
                return graph.mainInput(id).map(Outlet::node).stream();
              }
              return PREPARING.contains(category) ? Stream.of(id) : Stream.empty();
            })
        .filter(id -> !effects.contains(id))
        .distinct()
        .toList();
  }

  /**
   * The script of a plan without problems.
   *
   * @param ran what {@link #prepare} gave, if it is done
   * @param place the folder in which the script will lie, if that is known
   */
  public static PythonScript write(Engine engine, Plan plan, RunOutcome ran, Optional<Path> place) {
    try (FlowResources resources = engine.resources(plan.folder())) {
      Facts facts = new Facts(plan, ran, resources, engine.faults());
      Writers writers = new Writers(plan);
      Script script = new Script(writers.library());
      NodeWriter writer = new NodeWriter(facts, writers, script, new Wires());
      readingOrder(plan).forEach(id -> writer.write(plan.flow().node(id)));
      return new PythonScript(new ScriptText(plan, place).of(script), script.caveats());
    }
  }

  /** As in the flow's file, but each node after those that it needs, and what writes at the end. */
  private static Set<String> readingOrder(Plan plan) {
    Set<String> order = new LinkedHashSet<>();
    plan.flow().nodes().keySet().stream()
        .filter(plan.nodes()::containsKey)
        .sorted(Comparator.comparing(id -> plan.graph().is(id, Trait.SIDE_EFFECT)))
        .forEach(id -> order.addAll(plan.graph().orderUpTo(id)));
    return order;
  }
}
