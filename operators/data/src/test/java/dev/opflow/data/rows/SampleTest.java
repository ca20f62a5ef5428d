package dev.opflow.data.rows;

import static org.assertj.core.api.Assertions.assertThat;

import dev.opflow.api.table.ColumnName;
import dev.opflow.api.table.Part;
import dev.opflow.api.table.Table;
import dev.opflow.testkit.OperatorContract;
import dev.opflow.testkit.Tables;
import dev.opflow.testkit.Trial;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class SampleTest implements OperatorContract {
  /** 80 training rows and 20 test rows, of which every fourth is of the kind b. */
  private static Table table(int rows) {
    return Tables.of(
        "id,kind,part:part",
        IntStream.range(0, rows)
            .mapToObj(
                row ->
                    "%d,%s,%s"
                        .formatted(row, row % 4 == 0 ? "b" : "a", row < 80 ? "train" : "test"))
            .collect(Collectors.joining("\n")));
  }

  private static Trial sample(String settings) {
    return Trial.of(new Sample()).settings(settings).input(table(100));
  }

  @Override
  public List<Trial> examples(Path folder) {
    return List.of(
        sample("{fraction: 0.3, stratify: 'kind'}"), sample("{method: 'last', rows: 3}"));
  }

  @Test
  void takesFromEachPartAloneInTheRowsOrder() {
    assertThat(Tables.numbers(sample("{method: 'first', rows: 2}").run().table(), "id"))
        .containsExactly(0, 1, 80, 81);
    assertThat(Tables.numbers(sample("{method: 'last', rows: 2}").run().table(), "id"))
        .containsExactly(78, 79, 98, 99);
    assertThat(sample("{rows: 500}").run().table().rowCount()).isEqualTo(100);
  }

  @Property(tries = 20, seed = "1")
  void eachStratumKeepsItsShare(@ForAll long seed) {
    Table sample = sample("{fraction: 0.2, stratify: 'kind'}").seed(seed).run().table();
    assertThat(sample.part(Part.TRAIN).counts(new ColumnName("kind")))
        .isEqualTo(Map.of("a", 12L, "b", 4L));
    assertThat(sample.part(Part.TEST).counts(new ColumnName("kind")))
        .isEqualTo(Map.of("a", 3L, "b", 1L));
  }

  @Test
  void theTestRowsDoNotDecideWhichTrainingRowsAreKept() {
    Table withoutTestRows = Trial.of(new Sample()).input(table(80)).run().table();
    assertThat(Tables.lines(sample("{}").run().table().part(Part.TRAIN)))
        .hasSize(9)
        .isEqualTo(Tables.lines(withoutTestRows));
  }

  @Test
  void everyRowHasTheSameChance() {
    Trial trial = Trial.of(new Sample()).settings("{rows: 2}").input(table(4));
    int[] draws = new int[4];
    for (int seed = 0; seed < 400; seed++) {
      DoubleStream.of(Tables.numbers(trial.seed(seed).run().table(), "id"))
          .forEach(id -> draws[(int) id]++);
    }
    // Each is binomial with a mean of 200 and a deviation of 10.
    assertThat(IntStream.of(draws)).allSatisfy(count -> assertThat(count).isBetween(165, 235));
  }
}
