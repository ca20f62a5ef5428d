package dev.opflow.deep;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.opflow.api.Category;
import dev.opflow.api.Context;
import dev.opflow.api.Describe;
import dev.opflow.api.Operator;
import dev.opflow.api.Planning;
import dev.opflow.api.Port;
import dev.opflow.api.model.Model;
import dev.opflow.engine.Engine;
import dev.opflow.engine.catalog.Catalog;
import dev.opflow.engine.files.Access;
import dev.opflow.engine.files.Workspace;
import dev.opflow.engine.flow.FlowFile;
import dev.opflow.engine.plan.Plan;
import dev.opflow.engine.run.NodeOutcome;
import dev.opflow.engine.run.RunListener;
import dev.opflow.testkit.PluginSources;
import dev.opflow.testkit.Tables;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The example plugin of the manual, built as a real jar. */
class PluginPartsTest {
  private static final PluginSources EXAMPLE =
      new PluginSources(Path.of("../../docs/examples/noisy-linear"));

  private static final String FLOW =
      """
      {"format": 1, "nodes": {
        "rows": {"operator": "rows"},
        "learn": {"operator": "deep-regressor", "inputs": {"table": "rows"},
                  "settings": {"layers": [{"kind": "noisy-linear", "units": 8}], "loss": "pinball",
                               "maxIterations": 30, "learningRate": 0.02, "earlyStopping": false}}}}
      """;

  @TempDir Path workspace;

  private record Learned(boolean cached, double[] predictions) {}

  @Describe(id = "rows", title = "Rows", category = Category.READ)
  static final class Rows implements Operator<Rows.None> {
    record None() {}

    @Override
    public List<Port> inputs() {
      return List.of();
    }

    @Override
    public void plan(None settings, Planning planning) {}

    @Override
    public void run(None settings, Context context) {
      context.output(Port.TABLE, Samples.numbers(600));
    }
  }

  @Test
  void aPluginsLayerAndLossTrainAndAreStoredWithTheModel() throws IOException {
    EXAMPLE.buildInto(workspace.resolve("plugins/noisy.jar"), "Opflow-Uses: deep");

    Learned trained = learn();
    Learned reopened = learn();

    // Nine tenths of noise that is even between −20 and 20 lie below 16.
    assertThat(trained.predictions()).containsExactly(new double[] {966, 1066}, within(4.0));
    assertThat(reopened.cached()).isTrue();
    assertThat(reopened.predictions()).containsExactly(trained.predictions());
  }

  @Test
  void aPluginSeesDeeplearning4jOnlyIfItSaysSo() throws IOException {
    EXAMPLE.buildInto(workspace.resolve("plugins/noisy.jar"));

    try (Engine engine = engine()) {
      assertThat(engine.refusedPlugins().get("noisy.jar"))
          .contains("It needs dev.opflow.deep.parts.");
      assertThat(plan(engine).problems().getFirst().message()).contains("noisy-linear");
    }
  }

  private Learned learn() {
    try (Engine engine = engine()) {
      NodeOutcome outcome = engine.run(plan(engine), RunListener.NONE).node("learn");
      assertThat(outcome.problems()).isEmpty();
      Model model = outcome.result().orElseThrow().summary().models().get("model");
      return new Learned(
          outcome.cached(), Tables.numbers(model.score(Tables.of("a", "-1", "1")), "prediction"));
    }
  }

  private Engine engine() {
    Catalog catalog = new Catalog(List.of(new Rows(), new DeepRegressor()));
    return new Engine(catalog, new Workspace(workspace), Access.ANYWHERE, 1, 1 << 24);
  }

  private Plan plan(Engine engine) {
    return engine.plan(FlowFile.parse(FLOW.getBytes(UTF_8)).flow(), workspace);
  }
}
