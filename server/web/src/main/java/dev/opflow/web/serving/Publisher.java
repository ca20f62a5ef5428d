package dev.opflow.web.serving;

import dev.opflow.api.Port;
import dev.opflow.api.ProblemException;
import dev.opflow.api.model.Model;
import dev.opflow.api.settings.OutputFile;
import dev.opflow.api.table.Schema;
import dev.opflow.engine.Engine;
import dev.opflow.engine.cache.Summary;
import dev.opflow.engine.files.AtomicFile;
import dev.opflow.engine.files.FlowResources;
import dev.opflow.engine.flow.Node;
import dev.opflow.engine.flow.Problem;
import dev.opflow.engine.json.Json;
import dev.opflow.engine.plan.Outlet;
import dev.opflow.engine.plan.Plan;
import dev.opflow.engine.run.NodeOutcome;
import dev.opflow.engine.run.Run;
import dev.opflow.engine.run.RunListener;
import dev.opflow.engine.run.RunOutcome;
import dev.opflow.web.session.FlowResults;
import dev.opflow.web.session.Sessions;
import dev.opflow.web.store.FileName;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.regex.Pattern;

/**
 * Puts a node's model into the models folder, and takes it out again. To publish, it runs the flow
 * with one more node, which saves: so the file is what any flow would write, and a gate that fails
 * holds it back.
 */
final class Publisher {
  /** Such a name is safe in an address, a shell and every file system. */
  private static final Pattern NAME = Pattern.compile("[\\p{L}\\p{N}][\\p{L}\\p{M}\\p{N}_-]{0,49}");

  private final Engine engine;
  private final Sessions sessions;
  private final ModelFolder folder;

  /**
   * What to publish, and under which name.
   *
   * @param anyway whether it may replace a model that its callers would miss
   */
  record Order(String name, String flow, String node, String port, boolean anyway) {}

  Publisher(Engine engine, Sessions sessions, ModelFolder folder) {
    this.engine = engine;
    this.sessions = sessions;
    this.folder = folder;
  }

  /** Returns once the model answers under that name. */
  Servable publish(Order order) {
    folder.refresh().join();
    checkName(order.name());
    FlowResults results = sessions.of(order.flow()).results();
    // The model that a component gives is made by a node inside it.
    Outlet maker =
        results
            .plan()
            .graph()
            .origins(order.node())
            .getOrDefault(order.port(), new Outlet(order.node(), order.port()));
    Summary shown = results.summary(maker.node());
    Model model = shown.models().get(maker.port());
    if (model == null) {
      throw new ProblemException("The node \"%s\" gives no model.".formatted(order.node()));
    } else if (!results.isCurrent(maker.node())) {
      throw outdated();
    }
    if (!order.anyway()) {
      folder
          .find(order.name())
          .flatMap(Servable::version)
          .ifPresent(old -> Succession.check(old.model(), model));
    }
    save(results.plan(), order, maker, shown);
    folder.refresh().join();
    Servable published = folder.find(order.name()).orElseThrow();
    if (published.problem().isPresent()) {
      throw new ProblemException(published.problem().get());
    }
    return published;
  }

  /** Stops serving a name, by moving its file to the outputs folder. Gives its path there. */
  String withdraw(String name) {
    Path root = engine.workspace().root();
    String path = VersionLoader.pathOf(name);
    try (FlowResources resources = engine.resources(root)) {
      var _ = resources.locate(new OutputFile(path)); // A link may lead out.
      String moved =
          engine.workspace().naming().inTurn(() -> toOutputs(root.resolve(path), resources));
      folder.drop(name).join();
      return moved;
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }

  private static String toOutputs(Path file, FlowResources resources) throws IOException {
    Function<String, Path> output = name -> resources.locate(new OutputFile("outputs/" + name));
    String free =
        FileName.from(String.valueOf(file.getFileName()))
            .firstFree(name -> Files.exists(output.apply(name)));
    AtomicFile.move(file, output.apply(free));
    return "outputs/" + free;
  }

  /** On some systems, two names that differ only in case are one file. */
  private void checkName(String name) {
    if (folder.find(name).isEmpty() && !NAME.matcher(name).matches()) {
      throw new ProblemException(
          "\"%s\" cannot name a model. Use up to 50 letters, digits, - and _, and start with a letter or a digit."
              .formatted(name));
    }
    for (Servable other : folder.all()) {
      if (!name.equals(other.name()) && name.equalsIgnoreCase(other.name())) {
        throw new ProblemException(
            "A model \"%s\" is served already. Spell the name like that to replace it, or choose another."
                .formatted(other.name()));
      }
    }
  }

  private void save(Plan current, Order order, Outlet maker, Summary shown) {
    Map<String, Node> nodes = new LinkedHashMap<>(current.stated().nodes());
    String id = Schema.freshName("publish", nodes::containsKey);
    nodes.put(
        id,
        new Node(
            id,
            "save-model",
            1,
            Map.of(Port.MODEL.name(), List.of(order.node() + "." + order.port())),
            Json.MAPPER.createObjectNode().put("path", VersionLoader.pathOf(order.name())),
            false));
    Plan plan = engine.plan(current.stated().withNodes(nodes), current.folder(), current.cluster());
    CompletableFuture<Run> run = new CompletableFuture<>();
    run.complete(engine.start(plan, List.of(id), stoppingIfChanged(maker.node(), shown, run)));
    RunOutcome outcome = run.join().outcome().join();
    if (outcome.status() == RunOutcome.Status.CANCELLED) {
      throw outdated();
    } else if (outcome.status() != RunOutcome.Status.DONE) {
      Problem first = outcome.problems().getFirst();
      throw new ProblemException("The model is not published. " + first.message());
    }
  }

  /** A database may have new rows by now. Only the model that the user has seen is published. */
  private static RunListener stoppingIfChanged(
      String modelNode, Summary shown, CompletableFuture<Run> run) {
    return new RunListener() {
      @Override
      public void finished(String node, NodeOutcome outcome) {
        if (node.equals(modelNode)
            && outcome
                .result()
                .filter(result -> !result.summary().identity().equals(shown.identity()))
                .isPresent()) {
          run.join().cancel();
        }
      }
    };
  }

  private static ProblemException outdated() {
    return new ProblemException(
        "The flow or its data has changed since this model was trained. Run it again, and publish that model.");
  }
}
