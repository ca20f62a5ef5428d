package dev.opflow.ship.drift;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.opflow.api.table.Table;
import dev.opflow.api.table.Texts;
import dev.opflow.engine.Engine;
import dev.opflow.engine.catalog.Catalog;
import dev.opflow.engine.files.Access;
import dev.opflow.engine.files.Workspace;
import dev.opflow.engine.flow.FlowFile;
import dev.opflow.engine.json.Json;
import dev.opflow.engine.run.RunListener;
import dev.opflow.engine.run.RunOutcome;
import dev.opflow.ship.Samples;
import dev.opflow.testkit.OperatorContract;
import dev.opflow.testkit.Outcome;
import dev.opflow.testkit.Tables;
import dev.opflow.testkit.Trial;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

class DriftTest implements OperatorContract {
  @Override
  public List<Trial> examples(Path folder) {
    return List.of(drift(newCustomers(6)));
  }

  @Test
  void rowsLikeThoseInTrainingPassThroughWithoutAnAlarm() {
    Table rows = newCustomers(0);
    Outcome outcome = drift(rows).settings("{fail: true}").run();

    assertThat(outcome.notices()).containsExactly("No column has drifted.");
    assertThat(Tables.lines(outcome.table())).isEqualTo(Tables.lines(rows));
    assertThat(outcome.report().get("scores").propertyNames()).containsExactly("test", "new");
  }

  @Test
  void namesTheColumnThatMovedAndNoOther() {
    Outcome outcome = drift(newCustomers(6)).run();

    assertThat(Tables.texts(outcome.table("columns"), "column")).containsExactly("calls", "plan");
    assertThat(Tables.texts(outcome.table("columns"), "drift")).containsExactly("drifted", "none");
    assertThat(outcome.report().at("/predictions/drift").asString()).isEqualTo("drifted");
    assertThatThrownBy(() -> drift(newCustomers(6)).settings("{fail: true}").run())
        .hasMessageContaining("1 column: \"calls\"");
  }

  @Test
  void aFallenScoreShowsThoughNoColumnHasMoved() {
    Table rows = newCustomers(0);
    Table swapped =
        rows.with(
            rows.schema().column("left"),
            ((Texts) rows.whole().values("left")).map(left -> left.equals("no") ? "yes" : "no"));

    assertThat(drift(swapped).run().notices())
        .singleElement()
        .asString()
        .contains("does worse", "accuracy");
  }

  @Test
  void needsNoLabel() {
    Table rows = newCustomers(0);
    Outcome outcome =
        drift(rows.withSchema(rows.schema().where(column -> !column.name().equals("left")))).run();

    assertThat(outcome.report().has("scores")).isFalse();
    assertThat(outcome.report().get("drifted").asInt()).isZero();
  }

  @Test
  void takesTheLearnersOwnTableAfterTargetEncoding(@TempDir Path folder) {
    String flow =
        """
        {"format": 1, "nodes": {
          "rows": {"operator": "generate-data", "settings": {"features": 2}},
          "raw": {"operator": "sql", "inputs": {"table": "rows"},
                  "settings": {"query": "SELECT *, if(x1 > 0, 'up', 'down') AS kind FROM input"}},
          "split": {"operator": "split", "inputs": {"table": "raw"}},
          "roles": {"operator": "set-roles", "inputs": {"table": "split"}, "settings": {"label": "label"}},
          "encode": {"operator": "encode-target", "inputs": {"table": "roles"}, "settings": {"columns": ["kind"]}},
          "learn": {"operator": "logistic-classifier", "inputs": {"table": "encode"}},
          "drift": {"operator": "drift", "inputs": {"model": "learn", "table": "learn"}}}}
        """;
    try (Engine engine =
        new Engine(Catalog.installed(), new Workspace(folder), Access.ANYWHERE, 1, 0)) {
      RunOutcome run =
          engine.run(
              engine.plan(FlowFile.of(Json.MAPPER.readTree(flow)).flow(), folder),
              RunListener.NONE);

      assertThat(run.problems()).isEmpty();
      JsonNode report = Outcome.of(run.node("drift").result().orElseThrow()).report();
      assertThat(report.get("rows").asInt()).isEqualTo(200);
      assertThat(report.at("/columns/kind/drift").asString()).isEqualTo("none");
    }
  }

  private static Table newCustomers(int extraCalls) {
    return Samples.unsplit(Samples.customers(2, 300, extraCalls));
  }

  private static Trial drift(Table rows) {
    return Trial.of(new Drift()).input(Samples.learner()).input(rows);
  }
}
