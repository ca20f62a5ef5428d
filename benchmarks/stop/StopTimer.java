import dev.opflow.api.Port;
import dev.opflow.api.Workers;
import dev.opflow.engine.Engine;
import dev.opflow.engine.cache.Summary;
import dev.opflow.engine.catalog.Catalog;
import dev.opflow.engine.catalog.Definition;
import dev.opflow.engine.files.Access;
import dev.opflow.engine.files.FlowResources;
import dev.opflow.engine.files.Workspace;
import dev.opflow.engine.flow.Change;
import dev.opflow.engine.flow.FlowFile;
import dev.opflow.engine.json.Json;
import dev.opflow.engine.node.Inputs;
import dev.opflow.engine.node.Monitor;
import dev.opflow.engine.node.NodeContext;
import dev.opflow.engine.node.Product;
import dev.opflow.engine.node.Surroundings;
import dev.opflow.engine.plan.Plan;
import dev.opflow.engine.run.Run;
import dev.opflow.engine.run.RunListener;
import dev.opflow.engine.run.RunOutcome;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.function.IntConsumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import tools.jackson.databind.JsonNode;

/**
 * Finds how long Stop may have to wait in each operator, on large tables of three shapes. A case
 * runs on one thread, until it ends or is stopped after some seconds. Its figure is the most
 * processor time between two looks at the stop signal or, if that is longer, the time from the stop
 * to the end. Operators that use a model's recipe need the engine. They are stopped at several
 * moments, and give the most processor time that they used after a stop.
 *
 * <p>From the project's folder: {@code benchmarks/run-java benchmarks/stop/StopTimer.java
 * [PATTERN]}, where the pattern picks lines such as "wide pca classes".
 */
final class StopTimer {
  private static final Path HERE = Path.of("benchmarks", "stop");
  private static final double SECONDS_UNTIL_STOP = Integer.getInteger("seconds", 8);
  private static final List<Integer> MILLIS_UNTIL_STOPS =
      List.of(10, 30, 100, 200, 400, 700, 1_000, 1_500, 2_000, 3_000);
  private static final Set<String> NEEDING_ENGINE =
      Set.of("drift", "refit", "cross-validate", "tune", "threshold");

  private static final List<Shape> SHAPES =
      List.of(
          new Shape("long", 3_000_000, 10, 20),
          new Shape("wide", 65_000, 500, 20),
          new Shape("categories", 500_000, 10, 200_000));

  private record Shape(String name, int rows, int features, int categories) {}

  private record Case(Definition operator, String input, JsonNode settings) {}

  private final Engine engine;
  private final Path folder;
  private final Shape shape;
  private final FlowFile flow;
  private final RunOutcome inputs;

  private StopTimer(Engine engine, Shape shape) {
    this.engine = engine;
    this.folder = engine.workspace().root();
    this.shape = shape;
    String query =
        "SELECT *, row_number() OVER () AS id, 'kind ' || hash(x1) %% %d AS kind, DATE '2020-01-01' + (hash(x2) %% 1000)::INTEGER AS day FROM input"
            .formatted(shape.categories());
    Map<String, Object> size =
        Map.of("rows", shape.rows(), "features", shape.features(), "shares", List.of(3, 1));
    this.flow =
        FlowFile.read(HERE.resolve("inputs.flow.json"))
            .edited(
                List.of(
                    new Change(List.of("nodes", "made", "settings"), Json.tree(size)),
                    new Change(List.of("nodes", "raw", "settings", "query"), Json.tree(query))));
    this.inputs = engine.run(engine.plan(flow.flow(), folder), RunListener.NONE);
    if (!inputs.problems().isEmpty()) {
      throw new IllegalStateException(inputs.problems().toString());
    }
  }

  static void main(String[] arguments) throws IOException, InterruptedException {
    String pattern = arguments.length == 0 ? ".*" : ".*(" + arguments[0] + ").*";
    List<String> lines =
        Files.readAllLines(HERE.resolve("cases.txt")).stream()
            .filter(line -> !line.startsWith("#"))
            .toList();
    Catalog.installed().all().stream()
        .filter(operator -> lines.stream().noneMatch(line -> line.startsWith(operator.id() + " ")))
        .forEach(operator -> System.out.println("There is no case for " + operator.id()));
    for (Shape shape : SHAPES) {
      List<String> chosen =
          lines.stream().filter(line -> (shape.name() + " " + line).matches(pattern)).toList();
      if (!chosen.isEmpty()) {
        timeAll(shape, chosen);
      }
    }
  }

  private static void timeAll(Shape shape, List<String> lines) throws InterruptedException {
    Workspace workspace = new Workspace(HERE.resolve("target").resolve(shape.name()));
    try (Engine engine =
        new Engine(
            Catalog.installed(), workspace, Access.ANYWHERE, 1, Engine.DEFAULT_CACHE_BYTES)) {
      StopTimer timer = new StopTimer(engine, shape);
      for (String line : lines) {
        System.out.printf("%s | %s %.90s%n", timer.time(timer.parse(line)), shape.name(), line);
      }
    }
  }

  private Case parse(String line) {
    String[] words = line.split(" ", 3);
    List<String> features =
        IntStream.rangeClosed(1, shape.features()).mapToObj(n -> "x" + n).toList();
    String settings = words.length < 3 ? "{}" : words[2];
    return new Case(
        engine.catalog().find(words[0]).orElseThrow(),
        words[1],
        Json.MAPPER.readTree(settings.replace("\"FEATURES\"", Json.write(features))));
  }

  private String time(Case job) throws InterruptedException {
    return NEEDING_ENGINE.contains(job.operator().id()) ? timeInEngine(job) : timeAlone(job);
  }

  private String timeAlone(Case job) throws InterruptedException {
    Watch watch = new Watch();
    FutureTask<Void> task = new FutureTask<>(() -> run(job, watch), null);
    watch.follow(Thread.ofPlatform().stackSize(16 << 20).start(task));
    try {
      task.get();
      return watch.toString();
    } catch (ExecutionException failure) {
      return failure.getCause() instanceof CancellationException
          ? watch.toString()
          : watch + " refused: " + failure.getCause().getMessage();
    }
  }

  private void run(Case job, Workers workers) {
    Map<String, List<Product>> wires = new HashMap<>();
    for (Port port : job.operator().operator().inputs()) {
      if (port instanceof Port.OfModel) {
        wires.put(port.name(), List.of(product("scored", "model")));
      } else if (Set.of("table", "right").contains(port.name())) {
        Product table = product(job.input(), "table");
        boolean takesSeveral = Set.of("union", "compare").contains(job.operator().id());
        wires.put(port.name(), takesSeveral ? List.of(table, table) : List.of(table));
      }
    }
    var bound = job.operator().form().bind(job.settings().asObject());
    Record settings = bound.settings().orElseThrow(() -> bound.problems().getFirst());
    try (FlowResources resources = engine.resources(folder)) {
      Surroundings surroundings = Surroundings.withoutFlow(1, workers, resources);
      Summary.of(
          "",
          0,
          NodeContext.run(job.operator(), settings, new Inputs<>(wires), surroundings),
          workers);
    }
  }

  private Product product(String node, String port) {
    return inputs.node(node).result().orElseThrow().product(port);
  }

  private String timeInEngine(Case job) throws InterruptedException {
    Map<String, String> wires =
        job.input().equals("-")
            ? Map.of("model", "scored")
            : Map.of("model", "scored", "table", job.input());
    Map<String, Object> node =
        Map.of(
            "operator", job.operator().id(),
            "inputs", wires,
            "settings", job.settings());
    Plan plan =
        engine.plan(
            flow.edited(List.of(new Change(List.of("nodes", "case"), Json.tree(node)))).flow(),
            folder);
    double longest = 0;
    for (int millis : MILLIS_UNTIL_STOPS) {
      Starter starter = new Starter();
      Run run = engine.start(plan, List.of("case"), starter);
      CompletableFuture.anyOf(starter.thread(), run.outcome()).join();
      Thread.sleep(millis);
      run.cancel();
      double atStop = starter.seconds();
      if (!run.outcome().join().problems().isEmpty()) {
        return "refused: " + run.outcome().join().problems();
      }
      longest = Math.max(longest, starter.seconds() - atStop);
    }
    return "%5.2f s after %d stops".formatted(longest, MILLIS_UNTIL_STOPS.size());
  }

  private static double processorSeconds(Thread thread) {
    return ManagementFactory.getThreadMXBean().getThreadCpuTime(thread.threadId()) / 1e9;
  }

  /** Notes the engine's one thread, once the case starts on it. A cached case never starts. */
  private record Starter(CompletableFuture<Thread> thread) implements RunListener {
    Starter() {
      this(new CompletableFuture<>());
    }

    @Override
    public Monitor started(String node) {
      if (node.equals("case")) {
        thread.complete(Thread.currentThread());
      }
      return Monitor.NONE;
    }

    double seconds() {
      return thread.isDone() ? processorSeconds(thread.join()) : 0;
    }
  }

  /** Notes the longest time without a look at the stop signal, and where that was spent. */
  private static final class Watch implements Workers {
    private static final long MILLIS_BETWEEN_SAMPLES = 20;

    private volatile boolean hasLooked;
    private volatile boolean stopped;
    private double seconds;
    private double longest;
    private String place = "";

    void follow(Thread thread) throws InterruptedException {
      long start = System.nanoTime();
      double lastLook = 0;
      while (!thread.join(Duration.ofMillis(MILLIS_BETWEEN_SAMPLES))) {
        seconds = Math.max(seconds, processorSeconds(thread));
        if (hasLooked) {
          hasLooked = false;
          lastLook = seconds;
        }
        note(seconds - lastLook, thread);
        // A thread that waits for a database uses no processor time of its own.
        double waited = (System.nanoTime() - start) / 1e9;
        if (seconds > SECONDS_UNTIL_STOP
            || (seconds < 0.05 * waited && waited > 4 * SECONDS_UNTIL_STOP)) {
          stop(thread);
        }
      }
    }

    private void stop(Thread thread) throws InterruptedException {
      long start = System.nanoTime();
      stopped = true;
      while (!thread.join(Duration.ofMillis(MILLIS_BETWEEN_SAMPLES))) {
        note((System.nanoTime() - start) / 1e9, thread);
      }
    }

    private void note(double wait, Thread thread) {
      if (wait > longest) {
        longest = wait;
        place = wait < 0.5 ? "" : placeOf(thread);
      }
    }

    private static String placeOf(Thread thread) {
      return Arrays.stream(thread.getStackTrace())
          .filter(frame -> frame.getClassName().startsWith("dev.opflow"))
          .map(frame -> frame.getFileName().replace(".java", ":") + frame.getLineNumber())
          .distinct()
          .limit(9)
          .collect(Collectors.joining(" ", " in ", ""));
    }

    @Override
    public int threads() {
      return 1;
    }

    @Override
    public void forEach(int count, IntConsumer task) {
      for (int index = 0; index < count; index++) {
        checkCancelled();
        task.accept(index);
      }
    }

    @Override
    public void checkCancelled() {
      hasLooked = true;
      if (stopped) {
        throw new CancellationException();
      }
    }

    @Override
    public String toString() {
      return "%5.2f s of %4.1f%s%s".formatted(longest, seconds, stopped ? ", stopped" : "", place);
    }
  }
}
