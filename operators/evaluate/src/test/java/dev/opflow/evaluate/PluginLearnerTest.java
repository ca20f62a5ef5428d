package dev.opflow.evaluate;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.opflow.api.table.Table;
import dev.opflow.api.view.Chart;
import dev.opflow.engine.run.RunListener;
import dev.opflow.engine.run.RunOutcome;
import dev.opflow.testkit.Outcome;
import dev.opflow.testkit.PluginSources;
import dev.opflow.testkit.Tables;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

/** A learner from a real jar, which nothing here has heard of, is judged like any other. */
class PluginLearnerTest {
  private static final String LEARNER =
      """
      package sample;

      import dev.opflow.api.*;
      import dev.opflow.api.model.*;
      import dev.opflow.api.settings.*;
      import dev.opflow.api.table.*;

      @Describe(id = "cut", title = "Cut", category = Category.LEARN)
      public final class Cut implements Learner<Cut.Settings> {
        public record Settings(@Default("0") double shift) {}

        /** Nine to one for the second class where "a" is above the limit. */
        record Rule(double limit) implements Predictor {
          public double[][] predict(Batch features) {
            double[] a = features.values("a").numbers();
            double[][] shares = new double[2][a.length];
            for (int row = 0; row < a.length; row++) {
              shares[1][row] = a[row] > limit ? 0.9 : 0.1;
              shares[0][row] = 1 - shares[1][row];
            }
            return shares;
          }
        }

        public Task task() {
          return Task.CLASSES;
        }

        public Predictor fit(Settings settings, Training training, Fitting fitting) {
          double[] a = training.rows().sorted(new ColumnName("a"));
          return new Rule((a[0] + a[a.length - 1]) / 2 + settings.shift());
        }
      }
      """;

  @TempDir static Path workspace;
  private static RunOutcome run;

  /**
   * The label is "yes" where a, which takes the values 0 to 9 equally often, is 7 or more. The
   * learner cuts at 4.5 and so is wrong for 5 and 6, unless it is shifted by 2.
   */
  @BeforeAll
  static void runTheFlow(@TempDir Path sources) throws IOException {
    new PluginSources(sources)
        .with("sample/Cut.java", LEARNER)
        .buildInto(workspace.resolve("plugins/cut.jar"));
    Table rows =
        Toys.rows(
            "a, b, y:label, set",
            200,
            row ->
                "%d,%d,%s,%s"
                    .formatted(
                        row % 10,
                        row % 7,
                        row % 10 >= 7 ? "yes" : "no",
                        row < 150 ? "train" : "test"));
    run =
        new ToyFlow(rows)
            .then("split", "split", "{column: 'set'}")
            .then("learn", "cut", "{}")
            .then("evaluate", "evaluate", "{}")
            .study("cross-validate", "{}")
            .study("tune", "{space: {'learn.shift': [0, 2, 4]}}")
            .study("threshold", "{}")
            .add("compare", "compare", Map.of("table", List.of("learn", "tune")), "{}")
            .study("importance", "{}")
            .study("partial-dependence", "{columns: ['a']}")
            .study("decision-boundary", "{}")
            .study("what-if", "{row: {a: '8'}}")
            .add("predict", "predict", Map.of("model", "learn", "table", "split"), "{reasons: 1}")
            .runIn(workspace, RunListener.NONE);
  }

  private static Outcome node(String id) {
    return ToyFlow.outcomeOf(run, id);
  }

  @Test
  void itIsScoredAndCrossValidated() {
    assertThat(node("evaluate").report().at("/test/accuracy").asDouble()).isEqualTo(0.8);
    JsonNode folds = node("cross-validate").report();
    assertThat(folds.at("/mean/accuracy").asDouble()).isCloseTo(0.8, within(1e-12));
    assertThat(folds.at("/baseline/accuracy").asDouble()).isCloseTo(0.7, within(1e-12));
    assertThat(folds.at("/baseline/rocAuc").asDouble()).isEqualTo(0.5);
    assertThat(node("threshold").report().path("recall").asDouble()).isEqualTo(1);
  }

  @Test
  void itIsTunedAndCompared() {
    assertThat(node("tune").report().at("/best/settings")).hasToString("{\"learn.shift\":2}");
    Table ranking = node("compare").table();
    assertThat(Tables.texts(ranking, "model")).containsExactly("Cut + Tune", "Cut");
    assertThat(Tables.numbers(ranking, "accuracy")).containsExactly(1, 0.8);
  }

  @Test
  void itIsExplained() {
    Table importance = node("importance").table();
    assertThat(Tables.texts(importance, "feature")).containsExactly("a", "b");
    assertThat(Tables.numbers(importance, "importance")[0]).isPositive();
    assertThat(Tables.numbers(importance, "importance")[1]).isZero();
    double[] curve =
        node("partial-dependence").views(Chart.class).getFirst().series().getFirst().y();
    assertThat(curve)
        .containsExactly(
            new double[] {0.1, 0.1, 0.1, 0.1, 0.1, 0.9, 0.9, 0.9, 0.9, 0.9}, within(1e-12));
    assertThat(node("decision-boundary").report().path("x").asString()).isEqualTo("a");
    assertThat(Tables.texts(node("what-if").table(), "prediction")).containsExactly("yes");
    assertThat(Tables.texts(node("predict").table(), "reason_1"))
        .allMatch(reason -> reason.startsWith("a"));
  }
}
