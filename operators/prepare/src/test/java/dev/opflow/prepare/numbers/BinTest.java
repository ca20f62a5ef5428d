package dev.opflow.prepare.numbers;

import static org.assertj.core.api.Assertions.assertThat;

import dev.opflow.api.table.Table;
import dev.opflow.prepare.Samples;
import dev.opflow.testkit.OperatorContract;
import dev.opflow.testkit.Outcome;
import dev.opflow.testkit.Tables;
import dev.opflow.testkit.Trial;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;

class BinTest implements OperatorContract {
  private static final Trial BIN = Trial.of(new Bin());

  @Override
  public List<Trial> examples(Path folder) {
    return Samples.variants(
        BIN.input(Samples.mixed()),
        "{}",
        "{method: 'width', output: 'index'}",
        "{method: 'edges', edges: [50, 3]}");
  }

  @Test
  void agreesWithScikitLearnsDiscretizer() {
    Trial trial =
        BIN.input(Samples.column("1, 3, 4, 8, 10, 15, 16, 21, 40", "-5, 99, "))
            .settings("{bins: 3, output: 'index'}");
    assertThat(Tables.numbers(trial.run().table(), "x"))
        .containsExactly(0, 0, 0, 1, 1, 1, 2, 2, 2, 0, 2, Double.NaN);
    assertThat(Tables.numbers(trial.setting("method", "width").run().table(), "x"))
        .containsExactly(0, 0, 0, 0, 0, 1, 1, 1, 2, 0, 2, Double.NaN);
  }

  @Test
  void anEdgeStartsItsRange() {
    Trial trial =
        BIN.input(Tables.of("age", "17", "18", "64", "65"))
            .settings("{method: 'edges', edges: [65, 18, 18]}");
    assertThat(Tables.texts(trial.run().table(), "age"))
        .containsExactly("< 18", "18 to < 65", "18 to < 65", "≥ 65");
  }

  @Test
  void aColumnThatIsMostlyZeroKeepsItsOtherValuesApart() {
    Outcome outcome = BIN.input(Samples.lines("x", 100, row -> row < 3 ? "7" : "0")).run();
    assertThat(Tables.texts(outcome.table(), "x")).startsWith("≥ 7", "≥ 7", "≥ 7", "< 7");
    assertThat(outcome.notices()).singleElement().asString().contains("fewer than 5 bins");
  }

  @Test
  void closeEdgesGetNamesThatDiffer() {
    Table table = Samples.lines("x", 100, row -> Double.toString(1_000_000 + row / 128.0));
    assertThat(Set.copyOf(Tables.texts(BIN.input(table).run().table(), "x"))).hasSize(5);
  }
}
