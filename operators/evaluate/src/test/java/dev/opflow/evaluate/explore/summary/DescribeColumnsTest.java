package dev.opflow.evaluate.explore.summary;

import static dev.opflow.evaluate.explore.Samples.pick;
import static dev.opflow.evaluate.explore.Samples.selected;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.opflow.api.table.Numbers;
import dev.opflow.api.table.Table;
import dev.opflow.api.view.Chart;
import dev.opflow.api.view.Grid;
import dev.opflow.evaluate.explore.Samples;
import dev.opflow.testkit.Outcome;
import dev.opflow.testkit.Tables;
import dev.opflow.testkit.Trial;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.DoubleStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

class DescribeColumnsTest {
  private static final Trial DESCRIBE = Trial.of(new DescribeColumns());

  @Test
  void givesTheFiguresOfPandas() {
    JsonNode columns = DESCRIBE.input(Samples.penguins()).run().report().get("columns");
    JsonNode bill = columns.get("bill_length_mm");
    Map.of(
            "count",
            342.0,
            "missing",
            2.0,
            "distinct",
            164.0,
            "mean",
            43.921929824561,
            "deviation",
            5.459583713927,
            "min",
            32.1,
            "q1",
            39.225,
            "median",
            44.45,
            "q3",
            48.5,
            "max",
            59.6)
        .forEach(
            (name, value) ->
                assertThat(bill.get(name).asDouble()).as(name).isCloseTo(value, within(1e-9)));
    assertThat(columns.get("sex").toString())
        .isEqualTo(
            "{\"type\":\"text\",\"count\":333,\"missing\":11,\"distinct\":2,\"commonest\":\"male\",\"frequency\":168}");
  }

  @Test
  void takesDatesBooleansEmptyColumnsAndInfinities() {
    Outcome outcome =
        DESCRIBE
            .input(
                Tables.of(
                    "day, ok, none:number, one, wild",
                    "2024-03-01, true, , 7, 1",
                    "2024-01-01, false, , , Infinity",
                    ", false, , , 1"))
            .run();
    assertThat(Tables.lines(outcome.table()))
        .containsExactly(
            "column,type,count,missing,distinct,mean,deviation,min,q1,median,q3,max,earliest,latest,commonest,frequency",
            "day,date,2,1,2,,,,,,,,2024-01-01,2024-03-01,,",
            "ok,boolean,3,0,2,,,,,,,,,,false,2",
            "none,number,0,3,0,,,,,,,,,,,",
            "one,integer,1,2,1,7,,7,7,7,7,7,,,,",
            "wild,number,3,0,2,1,0,1,1,1,1,1,,,,");
    assertThat(outcome.views(Grid.class).get(1).rows().getFirst()).contains("2024-01-31");
    assertThat(outcome.notices()).singleElement().asString().contains("infinite", "\"wild\"");
  }

  @Test
  void leavesOutTestRowsUnlessAsked() {
    Trial trial = DESCRIBE.input(Tables.of("x, part:part", "1, train", "3, train", "50, test"));
    assertThat(Tables.numbers(trial.run().table(), "mean")).containsExactly(2);
    assertThat(trial.run().notices()).singleElement().asString().contains("2 training rows");
    assertThat(Tables.numbers(trial.settings("{rows: 'all'}").run().table(), "mean"))
        .containsExactly(18);
    assertThatThrownBy(DESCRIBE.settings("{rows: 'test'}").input(Tables.of("x", "1"))::run)
        .hasMessageContaining("no split");
  }

  @Test
  void aBarOfGapsSelectsTheRowsThatHaveThem() {
    Table penguins = Samples.penguins();
    Chart gaps = DESCRIBE.input(penguins).run().views(Chart.class).getFirst();
    assertThat(gaps.y().categories()).startsWith("sex").hasSize(5);
    assertThat(selected(penguins, gaps.subject(), pick(gaps.y(), 0)).rowCount()).isEqualTo(11);
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 1_000, 5_000_000})
  void countsDistinctValuesExactly(int range) {
    SplittableRandom random = new SplittableRandom(range);
    Numbers numbers =
        Samples.numbers(100_000, row -> row % 9 == 0 ? Double.NaN : random.nextInt(range) / 8.0);
    long expected = DoubleStream.of(numbers.numbers()).filter(Double::isFinite).distinct().count();
    assertThat(DistinctCount.of(List.of(numbers.slice(0, 77), numbers.slice(77, 100_000))))
        .isEqualTo(expected);
  }
}
