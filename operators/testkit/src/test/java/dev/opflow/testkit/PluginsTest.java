package dev.opflow.testkit;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.entry;

import dev.opflow.engine.Engine;
import dev.opflow.engine.catalog.Catalog;
import dev.opflow.engine.catalog.Translations;
import dev.opflow.engine.files.Access;
import dev.opflow.engine.files.Workspace;
import dev.opflow.engine.flow.FlowFile;
import dev.opflow.engine.plan.Plan;
import dev.opflow.engine.run.NodeOutcome;
import dev.opflow.engine.run.RunListener;
import dev.opflow.engine.run.RunOutcome;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Real jars in a workspace's plugins folder. */
class PluginsTest {
  @TempDir Path folder;
  private Engine engine;

  @BeforeEach
  void start() {
    engine = new Engine(new Catalog(List.of()), new Workspace(folder), Access.ANYWHERE, 2, 1 << 20);
  }

  @AfterEach
  void stop() {
    engine.close();
  }

  @Test
  void aJarIsTakenUpWithItsTranslationsWhileTheEngineRuns() throws IOException {
    assertThat(plan("teller").problems()).hasSize(1);

    teller("teller", "1")
        .with("sample/messages.zh.json", "{\"Teller\": \"讲述者\"}")
        .buildInto(jar("a"));

    assertThat(told(plan("teller"))).isEqualTo("1");
    assertThat(Translations.of(engine.catalog().all(), "zh")).containsEntry("Teller", "讲述者");
  }

  @Test
  void aReplacedJarMakesResultsStaleAndAnEarlierPlanKeepsTheOldCode() throws IOException {
    library(teller("teller", "Library.version()"), "old").buildInto(jar("a"));
    Plan earlier = plan("teller");

    library(teller("teller", "Library.version()"), "and newer").buildInto(jar("a"));
    Plan later = plan("teller");

    assertThat(told(earlier)).isEqualTo("old");
    assertThat(told(later)).isEqualTo("and newer");
  }

  @Test
  void twoPluginsBringTheirOwnVersionsOfOneLibrary() throws IOException {
    library(teller("first", "Library.version()"), "1.0").buildInto(jar("a"));
    library(teller("second", "Library.version()"), "2.0").buildInto(jar("b"));

    assertThat(List.of(told(plan("first")), told(plan("second")))).containsExactly("1.0", "2.0");
  }

  @Test
  void aPluginCannotSeeTheEngineAndFailsOnlyItsNode() throws IOException {
    teller("spy", "dev.opflow.engine.json.Json.write(1)").buildInto(jar("a"));

    RunOutcome outcome = engine.run(plan("spy"), RunListener.NONE);

    assertThat(outcome.problems().getFirst().message()).contains("\"spy\" failed through a fault");
  }

  @Test
  void jarsThatCannotBeUsedAreListedWithTheReasonAndTheRestGoOn() throws IOException {
    teller("teller", "1").buildInto(jar("a"));
    teller("teller", "2").buildInto(jar("clashing"));
    teller("future", "3").buildInto(jar("newer"), "Opflow-Api: 2");
    teller("needy", "4").buildInto(jar("needy"), "Opflow-Uses: quantum");
    teller("garbled", "5").with("sample/messages.zh.json", "{").buildInto(jar("garbled"));
    Files.writeString(jar("broken"), "half a download");

    assertThat(engine.catalog().ids()).containsExactly("teller");
    assertThat(told(plan("teller"))).isEqualTo("1");
    assertThat(engine.refusedPlugins())
        .containsKey("garbled.jar")
        .contains(
            entry("broken.jar", "It is not a jar, or not a whole one."),
            entry("clashing.jar", "Another operator has the id \"teller\"."),
            entry("needy.jar", "It uses the module \"quantum\", which this Opflow does not share."),
            entry(
                "newer.jar",
                "It needs version 2 of the operator API, and this Opflow has version 1. Update Opflow."));
  }

  /** An operator that reports the value of an expression. */
  private PluginSources teller(String id, String expression) throws IOException {
    return new PluginSources(Files.createTempDirectory(folder, "sources"))
        .with(
            "sample/Teller.java",
            """
      package sample;
      import dev.opflow.api.*;
      import java.util.List;

      @Describe(id = "%s", title = "Teller", category = Category.READ)
      public final class Teller implements Operator<Teller.Settings> {
        public record Settings() {}
        public List<Port> inputs() { return List.of(); }
        public List<Port> outputs() { return List.of(); }
        public void plan(Settings settings, Planning planning) {}
        public void run(Settings settings, Context context) { context.report(%s); }
      }
      """
                .formatted(id, expression));
  }

  private static PluginSources library(PluginSources sources, String version) throws IOException {
    return sources.with(
        "sample/Library.java",
        "package sample; class Library { static String version() { return \"%s\"; } }"
            .formatted(version));
  }

  private Path jar(String name) {
    return folder.resolve("plugins").resolve(name + ".jar");
  }

  private Plan plan(String operator) {
    String flow =
        "{\"format\": 1, \"nodes\": {\"only\": {\"operator\": \"%s\"}}}".formatted(operator);
    return engine.plan(FlowFile.parse(flow.getBytes(UTF_8)).flow(), folder);
  }

  private String told(Plan plan) {
    NodeOutcome outcome = engine.run(plan, RunListener.NONE).node("only");
    return outcome.result().orElseThrow().summary().report().orElseThrow().asString();
  }
}
