package dev.opflow.prepare.gaps;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.opflow.api.table.Table;
import dev.opflow.prepare.Samples;
import dev.opflow.testkit.OperatorContract;
import dev.opflow.testkit.Outcome;
import dev.opflow.testkit.Tables;
import dev.opflow.testkit.Trial;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;

class ImputeTest implements OperatorContract {
  private static final Trial IMPUTE = Trial.of(new Impute());
  private static final Table HOUSES =
      Tables.of(
          "size, rooms, town, day, lift, price:label, part:part",
          "1.5, 1, Ulm, 2024-01-01, true, 1, train",
          "2.5, 2, Bonn, 2024-01-02, false, , train",
          "2.5, 4, Ulm, 2024-01-02, true, 1, train",
          "9.5, 4, Kiel, 2024-01-11, , 1, train",
          "900, 90, Kiel, 2030-01-01, false, 1, test",
          ", , , , , , test");

  @Override
  public List<Trial> examples(Path folder) {
    return Samples.variants(
        IMPUTE.input(Samples.mixed()),
        "{}",
        "{method: 'median', indicators: true}",
        "{method: 'mode'}",
        "{method: 'constant'}",
        "{method: 'constant', value: 0.5}");
  }

  private static String lastRow(String settings) {
    return Tables.lines(IMPUTE.input(HOUSES).settings(settings).run().table()).getLast();
  }

  @Test
  void fillsEachTypeFromTheTrainingRowsButNeverTheLabel() {
    assertThat(lastRow("{method: 'mean'}")).isEqualTo("4,2.75,Ulm,2024-01-04,true,,test");
    assertThat(lastRow("{method: 'median'}")).isEqualTo("2.5,3,Ulm,2024-01-02,true,,test");
    assertThat(lastRow("{method: 'mode'}")).isEqualTo("2.5,4,Ulm,2024-01-02,true,,test");
  }

  @Test
  void aConstantFillsTheColumnsThatItSuits() {
    assertThat(lastRow("{method: 'constant'}")).isEqualTo("0,0,missing,,,,test");
    assertThat(lastRow("{method: 'constant', value: -0.5}")).isEqualTo("-0.5,-0.5,,,,,test");
    assertThat(lastRow("{method: 'constant', value: 'Bonn'}")).isEqualTo(",,Bonn,,,,test");
    assertThatThrownBy(() -> lastRow("{method: 'constant', value: 'none', columns: ['rooms']}"))
        .hasMessageContainingAll("\"rooms\"", "\"none\"");
  }

  @Test
  void ofEquallyFrequentValuesTheLeastWins() {
    Table table = Tables.of("n, i, t", "2.5, 7, b", "0.5, -3, a", ", , ");
    assertThat(Tables.lines(IMPUTE.input(table).setting("method", "mode").run().table()))
        .endsWith("0.5,-3,a");
  }

  @Test
  void aColumnWithoutTrainingValuesIsLeftAlone() {
    Outcome outcome = IMPUTE.input(Samples.column(",", "99, ")).run();
    assertThat(Tables.texts(outcome.table(), "x")).containsExactly(null, null, "99", null);
    assertThat(outcome.notices()).singleElement().asString().contains("\"x\"");
  }

  @Test
  void longIntegersKeepEveryDigit() {
    assertThat(
            Tables.texts(
                IMPUTE.input(Samples.column("9007199254740993, 5", "")).run().table(), "x"))
        .startsWith("9007199254740993", "5");
  }

  @Test
  void aModelFillsAndMarksGapsInNewRowsEvenBesideFractions() {
    Table filled =
        IMPUTE
            .input(Tables.of("a, b", "1, 5", "1, 5", ", 6"))
            .settings("{method: 'mode', indicators: true}")
            .run()
            .table();
    assertThat(Samples.replayed(filled, Tables.of("a, b", "0.5, ", ", 2")))
        .containsExactly("a,b,a_missing", "0.5,5,0", "1,2,1");
  }
}
