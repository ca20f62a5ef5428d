package dev.opflow.engine;

import static org.assertj.core.api.Assertions.assertThat;

import dev.opflow.api.table.Table;
import dev.opflow.engine.files.Access;
import dev.opflow.engine.files.Workspace;
import dev.opflow.engine.flow.Change;
import dev.opflow.engine.flow.FlowFile;
import dev.opflow.engine.json.Json;
import dev.opflow.engine.plan.Plan;
import dev.opflow.engine.run.RunListener;
import dev.opflow.engine.run.RunOutcome;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.core.json.JsonReadFeature;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** An engine with fake operators, and flows that are written one node to a line. */
abstract class TinyFlows {
  final Fakes fakes = new Fakes();

  @TempDir Path folder;
  Engine engine;

  @BeforeEach
  void startEngine() throws IOException {
    Files.writeString(folder.resolve("numbers.txt"), "1\n2\n3\n100\n");
    start(Engine.DEFAULT_CACHE_BYTES);
  }

  @AfterEach
  void closeEngine() {
    engine.close();
  }

  void restart(long cacheBytes) {
    engine.close();
    start(cacheBytes);
  }

  /** Each node is {@code "ID OPERATOR [INPUT] [{SETTINGS}]"}; an input is {@code [PORT=]WIRE}. */
  static FlowFile file(String... nodes) {
    List<Change> changes = new ArrayList<>();
    for (String line : nodes) {
      int brace = line.contains("{") ? line.indexOf('{') : line.length();
      String[] words = line.substring(0, brace).strip().split(" ", -1);
      ObjectNode node = Json.MAPPER.createObjectNode().put("operator", words[1]);
      if (words.length > 2) {
        String[] wire = (words[2].contains("=") ? words[2] : "table=" + words[2]).split("=", 2);
        node.putObject("inputs").put(wire[0], wire[1]);
      }
      if (brace < line.length()) {
        node.set("settings", json(line.substring(brace)));
      }
      changes.add(new Change(List.of("nodes", words[0]), node));
    }
    return FlowFile.empty("Tiny").edited(changes);
  }

  /** A flow file with one more key. */
  static FlowFile with(FlowFile file, String key, String value) {
    return file.edited(List.of(new Change(List.of(key), json(value))));
  }

  /** JSON that needs no double quotes. */
  static JsonNode json(String relaxed) {
    return Json.MAPPER
        .reader()
        .withFeatures(
            JsonReadFeature.ALLOW_SINGLE_QUOTES, JsonReadFeature.ALLOW_UNQUOTED_PROPERTY_NAMES)
        .readTree(relaxed);
  }

  Plan plan(String... nodes) {
    return engine.plan(file(nodes).flow(), folder);
  }

  RunOutcome run(String... nodes) {
    fakes.ran.clear();
    return engine.run(plan(nodes), RunListener.NONE);
  }

  static Table table(RunOutcome outcome, String node) {
    assertThat(outcome.node(node).problems()).isEmpty();
    return outcome.node(node).result().orElseThrow().tables().get("table");
  }

  static double[] numbers(RunOutcome outcome, String node, String column) {
    return table(outcome, node).whole().values(column).numbers();
  }

  private void start(long cacheBytes) {
    engine = new Engine(fakes.catalog(), new Workspace(folder), Access.ANYWHERE, 2, cacheBytes);
  }
}
