import com.sun.management.OperatingSystemMXBean;
import dev.opflow.api.ProblemException;
import dev.opflow.engine.cache.Summary;
import dev.opflow.engine.catalog.Catalog;
import dev.opflow.engine.catalog.Definition;
import dev.opflow.engine.files.Access;
import dev.opflow.engine.files.FaultLog;
import dev.opflow.engine.files.FlowResources;
import dev.opflow.engine.files.Workspace;
import dev.opflow.engine.json.Json;
import dev.opflow.engine.node.Inputs;
import dev.opflow.engine.node.NodeContext;
import dev.opflow.engine.node.NodePlanning;
import dev.opflow.engine.node.Product;
import dev.opflow.engine.node.Surroundings;
import dev.opflow.engine.node.Yield;
import dev.opflow.engine.run.RunWorkers;
import dev.opflow.engine.run.ThreadBudget;
import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * Times one node for each line of JSON on standard input, and answers with a line of JSON. The time
 * covers what the engine does for a node: its plan, its run, and the summary of its outputs.
 */
final class Timer {
  private static final long SEED = 42;
  private static final OperatingSystemMXBean SYSTEM =
      ManagementFactory.getPlatformMXBean(OperatingSystemMXBean.class);

  private final Catalog catalog = Catalog.installed();
  private final ThreadBudget budget = new ThreadBudget(Runtime.getRuntime().availableProcessors());
  private final Map<JsonNode, Product> madeInputs = new HashMap<>();
  private final Workspace workspace;
  private final Path folder;

  private record Timing(double seconds, double cpuSeconds, List<Long> rows) {}

  private record Finished(Yield given, Summary summary) {}

  private Timer(Path folder) {
    this.folder = folder;
    this.workspace = new Workspace(folder);
  }

  static void main(String[] arguments) {
    Timer timer = new Timer(Path.of(arguments[0]).toAbsolutePath());
    for (String line = IO.readln(); line != null; line = IO.readln()) {
      JsonNode request = Json.MAPPER.readTree(line);
      // An operator takes one thread of the budget, as it does in a run.
      Object answer =
          CompletableFuture.supplyAsync(() -> timer.answer(request), timer.budget).join();
      IO.println(Json.tree(answer));
    }
    timer.budget.close();
  }

  private Object answer(JsonNode request) {
    if (request.isNull()) {
      madeInputs.clear();
      System.gc();
      return Map.of();
    }
    try {
      return time(request);
    } catch (ProblemException problem) {
      return Map.of("problem", problem.getMessage());
    }
  }

  private Timing time(JsonNode node) {
    Inputs<Product> inputs = inputsOf(node);
    long cpuStart = SYSTEM.getProcessCpuTime();
    long start = System.nanoTime();
    Summary summary = run(node, inputs).summary();
    return new Timing(
        (System.nanoTime() - start) / 1e9,
        (SYSTEM.getProcessCpuTime() - cpuStart) / 1e9,
        summary.tables().values().stream().map(Summary.TableFacts::rows).toList());
  }

  private Inputs<Product> inputsOf(JsonNode node) {
    Map<String, List<Product>> byPort = new LinkedHashMap<>();
    node.get("inputs")
        .forEachEntry(
            (port, wires) -> byPort.put(port, wires.valueStream().map(this::outputOf).toList()));
    return new Inputs<>(byPort);
  }

  /** The first output of a node above the timed one, or the one that it names. It is made once. */
  private Product outputOf(JsonNode node) {
    if (!madeInputs.containsKey(node)) {
      Yield given = run(node, inputsOf(node)).given();
      String port = node.path("output").asString(given.products().keySet().iterator().next());
      madeInputs.put(node, given.products().get(port));
    }
    return madeInputs.get(node);
  }

  private Finished run(JsonNode node, Inputs<Product> inputs) {
    String id = node.get("operator").asString();
    Definition definition =
        catalog.find(id).orElseThrow(() -> new ProblemException("There is no operator " + id));
    ObjectNode stated = (ObjectNode) node.get("settings");
    try (FlowResources resources = new FlowResources(workspace, Access.ANYWHERE, folder)) {
      FaultLog faults = new FaultLog(workspace.faultLog());
      List<ProblemException> problems =
          NodePlanning.forecast(definition, stated, inputs.map(Product::shape), resources, faults)
              .problems();
      if (!problems.isEmpty()) {
        throw problems.getFirst();
      }
      RunWorkers workers = new RunWorkers(budget);
      Record settings = definition.form().bind(stated).settings().orElseThrow();
      Yield given =
          NodeContext.run(
              definition, settings, inputs, Surroundings.withoutFlow(SEED, workers, resources));
      return new Finished(given, Summary.of("", 0, given, workers));
    }
  }
}
