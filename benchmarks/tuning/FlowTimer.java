import dev.opflow.engine.Engine;
import dev.opflow.engine.catalog.Catalog;
import dev.opflow.engine.files.Access;
import dev.opflow.engine.files.Workspace;
import dev.opflow.engine.flow.FlowFile;
import dev.opflow.engine.json.Json;
import dev.opflow.engine.run.NodeOutcome;
import dev.opflow.engine.run.RunListener;
import dev.opflow.engine.run.RunOutcome;
import java.nio.file.Path;
import java.util.Map;

/**
 * Runs a flow, without a cache, for each line of JSON on standard input. It answers with the time
 * and the report of the node {@code timed}.
 */
final class FlowTimer {
  private FlowTimer() {}

  static void main(String[] arguments) {
    Path folder = Path.of(arguments[0]).toAbsolutePath();
    int threads = Runtime.getRuntime().availableProcessors();
    try (Engine engine =
        new Engine(Catalog.installed(), new Workspace(folder), Access.ANYWHERE, threads, 0)) {
      for (String line = IO.readln(); line != null; line = IO.readln()) {
        FlowFile file = FlowFile.of(Json.MAPPER.readTree(line));
        RunOutcome outcome = engine.run(engine.plan(file.flow(), folder), RunListener.NONE);
        IO.println(Json.tree(answer(outcome)));
      }
    }
  }

  private static Map<String, Object> answer(RunOutcome outcome) {
    if (!outcome.problems().isEmpty()) {
      return Map.of("problem", outcome.problems().getFirst().toString());
    }
    NodeOutcome timed = outcome.node("timed");
    return Map.of(
        "seconds", timed.seconds(), "report", timed.result().orElseThrow().summary().report());
  }
}
