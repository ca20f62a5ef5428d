package dev.opflow.testkit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.entry;

import dev.opflow.engine.catalog.OperatorInfo;
import dev.opflow.engine.catalog.Translations;
import dev.opflow.engine.flow.Problem;
import dev.opflow.engine.plan.Plan;
import dev.opflow.engine.run.NodeOutcome;
import dev.opflow.engine.run.RunListener;
import dev.opflow.engine.run.RunOutcome;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Each plugin stands apart from the others and from the engine, and fails alone. */
class PluginsTest extends PluginWorkspace {
  @Test
  void aJarIsTakenUpWithItsTranslationsWhileTheEngineRuns() throws IOException {
    assertThat(plan("teller").problems()).hasSize(1);

    teller("teller", "1")
        .with("sample/messages.zh.json", "{\"Teller\": \"讲述者\"}")
        .buildInto(jar("a"));

    assertThat(told(plan("teller"))).isEqualTo("1");
    assertThat(Translations.of(engine.catalog().all(), "zh")).containsEntry("Teller", "讲述者");
    assertThat(engine.installed().plugins().getFirst().operators()).containsExactly("teller");
  }

  @Test
  void anOperatorMayBringItsOwnIcon() throws IOException {
    faulty("own.svg", "").with("sample/own.svg", "<svg/>").buildInto(jar("a"));

    assertThat(OperatorInfo.of(engine.catalog().all().getFirst()).icon())
        .isEqualTo("data:image/svg+xml;base64,PHN2Zy8+");
  }

  @Test
  void twoPluginsBringTheirOwnVersionsOfOneLibrary() throws IOException {
    library(teller("first", "Library.version()"), "1.0").buildInto(jar("a"));
    library(teller("second", "Library.version()"), "2.0").buildInto(jar("b"));

    assertThat(List.of(told(plan("first")), told(plan("second")))).containsExactly("1.0", "2.0");
  }

  @Test
  void aPluginsVersionOfALibraryWinsOverTheEnginesAndFindsItsOwnServices() throws IOException {
    teller(
            "teller",
            """
            context.workers().map(List.of(1, 2, 3), _ ->
                ServiceLoader.load(tools.jackson.core.Version.class).findFirst().get().own())
            .toString()""")
        .with(
            "tools/jackson/core/Version.java",
            "package tools.jackson.core; public class Version { public int own() { return 7; } }")
        .with("META-INF/services/tools.jackson.core.Version", "tools.jackson.core.Version")
        .buildInto(jar("a"));

    assertThat(told(plan("teller"))).isEqualTo("[7, 7, 7]");
  }

  @Test
  void aPluginCannotSeeTheEngine() throws IOException {
    teller("spy", "dev.opflow.engine.json.Json.write(1)").buildInto(jar("a"));

    RunOutcome outcome = engine.run(plan("spy"), RunListener.NONE);

    assertThat(outcome.problems().getFirst().message())
        .contains("\"spy\" failed through a fault", "It needs dev.opflow.engine.json.Json");
  }

  @Test
  void whateverAnOperatorThrowsAndWheneverOnlyItsNodeFails() throws IOException {
    faulty("", "").buildInto(jar("a"));
    List<String> nodes =
        List.of("settings", "plan", "run", "stack", "never").stream()
            .map(at -> "'%s': {'operator': 'faulty', 'settings': {'at': '%1$s'}}".formatted(at))
            .toList();

    Plan plan = engine.plan(flow(String.join(",", nodes)).flow(), folder);
    RunOutcome outcome = engine.start(plan, plan.runnable(), RunListener.NONE).outcome().join();

    assertThat(faultyNodes(plan.problems())).containsExactly("settings", "plan");
    assertThat(faultyNodes(outcome.problems())).containsExactly("run", "stack");
    assertThat(outcome.node("never").state()).isEqualTo(NodeOutcome.State.DONE);
    assertThat(engine.workspace().faultLog()).content().contains("IllegalArgumentException");
  }

  @Test
  void jarsThatCannotBeUsedAreListedWithTheReasonAndTheRestGoOn() throws IOException {
    teller("teller", "1").buildInto(jar("a"));
    Files.copy(jar("a"), jar("clashing"));
    teller("future", "3").buildInto(jar("newer"), "Opflow-Api: 2");
    teller("needy", "4").buildInto(jar("needy"), "Opflow-Uses: quantum");
    teller("garbled", "5").with("sample/messages.zh.json", "{").buildInto(jar("garbled"));
    teller("My.Id", "6").buildInto(jar("misnamed"));
    faulty("", "if (true) throw new Error(\"no licence\");").buildInto(jar("throwing"));
    faulty("", "dev.opflow.engine.json.Json.write(1);").buildInto(jar("lacking"));
    faulty("own.svg", "").buildInto(jar("iconless"));
    teller("unsound", "7").with("sample/Other.class", "not a class").buildInto(jar("unsound"));
    Files.writeString(jar("broken"), "half a download");
    Files.writeString(jar("._a"), "what macOS keeps of a.jar");

    assertThat(engine.catalog().ids()).containsExactly("teller");
    assertThat(told(plan("teller"))).isEqualTo("1");
    assertThat(engine.refusedPlugins())
        .containsExactly(
            entry("broken.jar", "It is not a jar, or not a whole one."),
            entry(
                "clashing.jar",
                "The id \"teller\" is taken by a.jar. If they are two versions of one plugin, remove the older."),
            entry(
                "garbled.jar",
                "The file sample/messages.zh.json must be one JSON object that maps each English text to its translation."),
            entry(
                "iconless.jar",
                "The icon own.svg is not beside the class of the operator \"faulty\"."),
            entry(
                "lacking.jar",
                "It needs dev.opflow.engine.json.Json, which is neither in its jar nor in Opflow's API."),
            entry(
                "misnamed.jar",
                "The id \"My.Id\" must be lower-case words joined by hyphens, as in \"my-operator\"."),
            entry("needy.jar", "It uses the module \"quantum\", which this Opflow does not share."),
            entry(
                "newer.jar",
                "It needs version 2 of the operator API, and this Opflow has version 1. Update Opflow."),
            entry(
                "throwing.jar",
                "It failed to start: no licence. Its author will want the details in %s."
                    .formatted(engine.workspace().faultLog())),
            entry(
                "unsound.jar",
                "Its file sample/Other.class is damaged, or was built for a newer Java than %d."
                    .formatted(Runtime.version().feature())));
  }

  @Test
  void aReasonStaysTheSameWhenAnotherJarComes() throws IOException {
    faulty("", "if (true) throw new Error(\"no licence\");").buildInto(jar("a"));
    String reason = engine.refusedPlugins().get("a.jar");

    Files.writeString(jar("b"), "anything");

    assertThat(engine.refusedPlugins()).containsEntry("a.jar", reason);
  }

  private PluginSources faulty(String icon, String initialiser) throws IOException {
    return sources()
        .with(
            "sample/Faulty.java",
            """
      package sample;
      import dev.opflow.api.*;
      import java.util.*;

      @Describe(id = "faulty", title = "Faulty", category = Category.READ, icon = "%s")
      public final class Faulty implements Operator<Faulty.Settings> {
        static { %s }
        public record Settings(String at) {
          public Settings { if (at.equals("settings")) throw new IllegalArgumentException(); }
        }
        public List<Port> inputs() { return List.of(); }
        public List<Port> outputs() { return List.of(); }
        public void plan(Settings settings, Planning planning) {
          if (settings.at().equals("plan")) throw new AssertionError();
        }
        public void run(Settings settings, Context context) {
          if (settings.at().equals("stack")) run(settings, context);
          if (settings.at().equals("run")) throw new Error();
        }
      }
      """
                .formatted(icon, initialiser));
  }

  private static List<String> faultyNodes(List<Problem> problems) {
    assertThat(problems).allMatch(problem -> problem.message().contains("a fault of its own"));
    return problems.stream().map(problem -> problem.node().orElseThrow()).toList();
  }
}
