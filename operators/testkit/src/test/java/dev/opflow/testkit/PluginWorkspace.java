package dev.opflow.testkit;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.opflow.engine.Engine;
import dev.opflow.engine.catalog.Catalog;
import dev.opflow.engine.files.Access;
import dev.opflow.engine.files.Workspace;
import dev.opflow.engine.flow.FlowFile;
import dev.opflow.engine.plan.Plan;
import dev.opflow.engine.run.NodeOutcome;
import dev.opflow.engine.run.RunListener;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** An engine without built-in operators, and real jars for its plugins folder. */
abstract class PluginWorkspace {
  @TempDir Path folder;
  Engine engine;

  @BeforeEach
  void start() {
    engine = new Engine(new Catalog(List.of()), new Workspace(folder), Access.ANYWHERE, 2, 1 << 20);
  }

  @AfterEach
  void stop() {
    engine.close();
  }

  PluginSources sources() throws IOException {
    return new PluginSources(Files.createTempDirectory(folder, "sources"));
  }

  /** An operator that reports the value of an expression. */
  PluginSources teller(String id, String expression) throws IOException {
    return sources()
        .with(
            "sample/Teller.java",
            """
            package sample;
            import dev.opflow.api.*;
            import java.util.*;

            @Describe(id = "%s", title = "Teller", category = Category.READ)
            public final class Teller implements Operator<Teller.Settings> {
              public record Settings() {}
              public record Told(Object value) {}
              public List<Port> inputs() { return List.of(); }
              public List<Port> outputs() { return List.of(); }
              public void plan(Settings settings, Planning planning) {}
              public void run(Settings settings, Context context) { context.report(new Told(%s)); }
            }
            """
                .formatted(id, expression));
  }

  static PluginSources library(PluginSources sources, String version) throws IOException {
    return sources.with(
        "sample/Library.java",
        "package sample; class Library { static String version() { return \"%s\"; } }"
            .formatted(version));
  }

  Path jar(String name) {
    return folder.resolve("plugins").resolve(name + ".jar");
  }

  static FlowFile flow(String nodes) {
    String text = "{'format': 1, 'nodes': {%s}}".formatted(nodes).replace('\'', '"');
    return FlowFile.parse(text.getBytes(UTF_8));
  }

  Plan plan(String operator) {
    return engine.plan(flow("'only': {'operator': '%s'}".formatted(operator)).flow(), folder);
  }

  String told(Plan plan) {
    return told(engine.run(plan, RunListener.NONE).node("only"));
  }

  static String told(NodeOutcome outcome) {
    return outcome.result().orElseThrow().summary().report().orElseThrow().path("value").asString();
  }
}
