package dev.opflow.ship.drift;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.opflow.api.table.Table;
import dev.opflow.api.table.Texts;
import dev.opflow.ship.Samples;
import dev.opflow.testkit.OperatorContract;
import dev.opflow.testkit.Outcome;
import dev.opflow.testkit.Tables;
import dev.opflow.testkit.Trial;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;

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

  private static Table newCustomers(int extraCalls) {
    return Samples.unsplit(Samples.customers(2, 300, extraCalls));
  }

  private static Trial drift(Table rows) {
    return Trial.of(new Drift()).input(Samples.learner()).input(rows);
  }
}
