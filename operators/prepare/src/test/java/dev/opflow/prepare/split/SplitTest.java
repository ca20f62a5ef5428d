package dev.opflow.prepare.split;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.opflow.api.table.Column;
import dev.opflow.api.table.ColumnName;
import dev.opflow.api.table.Part;
import dev.opflow.api.table.Role;
import dev.opflow.api.table.Table;
import dev.opflow.prepare.Samples;
import dev.opflow.testkit.OperatorContract;
import dev.opflow.testkit.Outcome;
import dev.opflow.testkit.Tables;
import dev.opflow.testkit.Trial;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;

class SplitTest implements OperatorContract {
  private static final Trial SPLIT = Trial.of(new Split());
  private static final Table FLOWERS =
      Samples.lines("id, kind, shop", 150, row -> "%d,k%d,s%d".formatted(row, row / 50, row % 30));

  @Override
  public List<Trial> examples(Path folder) {
    return List.of(
        SPLIT.input(FLOWERS),
        SPLIT.input(FLOWERS).settings("{validation: 0.1, stratify: 'kind'}"),
        SPLIT.input(FLOWERS).settings("{group: 'shop', stratify: 'kind'}"),
        SPLIT.input(FLOWERS).settings("{time: 'id'}"),
        SPLIT.input(Tables.of("x, set", "1, train", "2, test")).settings("{column: 'set'}"),
        SPLIT.input(FLOWERS).input("test", Tables.of("id, kind", "0.5, k9")));
  }

  private static Map<String, Long> counts(Table table, String column) {
    return table.counts(new ColumnName(column));
  }

  @Test
  void stratifiesToExactSizesAndKeepsTheOrder() {
    Table table = SPLIT.input(FLOWERS).settings("{stratify: 'kind'}").run().table();
    assertThat(counts(table.part(Part.TEST), "kind"))
        .isEqualTo(Map.of("k0", 10L, "k1", 10L, "k2", 10L));
    assertThat(Tables.texts(table, "id")).isEqualTo(Tables.texts(FLOWERS, "id"));
  }

  @Property(tries = 40, seed = "1")
  void sizesAreTheRoundedShares(
      @ForAll @IntRange(min = 40, max = 300) int rows,
      @ForAll @IntRange(min = 1, max = 9) int classes) {
    Table table = Samples.lines("kind", rows, row -> "k" + row * row % classes);
    Table split =
        SPLIT
            .input(table)
            .settings("{test: 0.3, validation: 0.15, stratify: 'kind'}")
            .run()
            .table();
    assertThat(split.part(Part.TEST).rowCount()).isEqualTo(Math.round(rows * 0.3));
    assertThat(split.part(Part.VALIDATION).rowCount()).isEqualTo(Math.round(rows * 0.15));
    Map<String, Long> tested = counts(split.part(Part.TEST), "kind");
    counts(table, "kind")
        .forEach(
            (kind, all) -> assertThat((double) tested.get(kind)).isCloseTo(all * 0.3, within(1.5)));
  }

  @Test
  void anotherSeedDrawsOtherRows() {
    assertThat(Tables.texts(SPLIT.input(FLOWERS).seed(1).run().table(), "part"))
        .isNotEqualTo(Tables.texts(SPLIT.input(FLOWERS).seed(2).run().table(), "part"));
  }

  @Test
  void aClassOfOneRowTrains() {
    Table table = Tables.of("y", "rare", "a", "a", "a", "a", "a");
    for (int seed = 0; seed < 10; seed++) {
      Outcome outcome = SPLIT.input(table).settings("{test: 0.5, stratify: 'y'}").seed(seed).run();
      assertThat(Tables.texts(outcome.table(), "part").getFirst()).isEqualTo("train");
      assertThat(outcome.notices()).singleElement().asString().contains("\"rare\"");
    }
  }

  @Test
  void measurementsAreStratifiedByRange() {
    Table test = SPLIT.input(FLOWERS).settings("{stratify: 'id'}").run().table().part(Part.TEST);
    assertThat(DoubleStream.of(Tables.numbers(test, "id")).mapToInt(id -> (int) id / 15).toArray())
        .isEqualTo(IntStream.range(0, 30).map(row -> row / 3).toArray());
  }

  @Test
  void theUsersOwnPartColumnStays() {
    Table table = SPLIT.input(Tables.of("part", "bolt", "nut", "axle")).run().table();
    assertThat(Tables.texts(table, "part")).containsExactly("bolt", "nut", "axle");
    assertThat(table.schema().column("part_1").role()).isEqualTo(Role.PART);
  }

  @Test
  void aColumnOfPartsIsNoFeature() {
    Table table =
        SPLIT
            .input(Tables.of("x, set", "1, Train", "2, val", "3, TEST"))
            .settings("{column: 'set'}")
            .run()
            .table();
    assertThat(Tables.lines(table))
        .containsExactly("x,set,part", "1,Train,train", "2,val,validation", "3,TEST,test");
    assertThat(table.schema().features()).extracting(Column::name).containsExactly("x");
  }

  @Test
  void anUnknownPartIsNamedWithItsRow() {
    assertThatThrownBy(
            SPLIT.input(Tables.of("part", "train", "tset")).settings("{column: 'part'}")::run)
        .hasMessageContaining("row 2")
        .hasMessageContaining("tset");
  }

  @Test
  void sharesMustLeaveTrainingRows() {
    assertThatThrownBy(SPLIT.input(FLOWERS).settings("{test: 0.5, validation: 0.5}")::run)
        .hasMessageContaining("no rows to train on");
  }

  @Test
  void groupsStayTogether() {
    Table table = SPLIT.input(FLOWERS).settings("{group: 'shop', validation: 0.1}").run().table();
    assertThat(Stream.of(Part.values()).map(part -> counts(table.part(part), "shop").size()))
        .containsExactly(21, 3, 6);
  }

  @Test
  void groupsCanBeStratified() {
    Table people = Samples.lines("person, ill", 200, row -> "p%d,%b".formatted(row / 4, row < 40));
    for (int seed = 0; seed < 5; seed++) {
      Table table =
          SPLIT
              .input(people)
              .settings("{group: 'person', stratify: 'ill'}")
              .seed(seed)
              .run()
              .table();
      assertThat(counts(table.part(Part.TEST), "ill")).isEqualTo(Map.of("true", 8L, "false", 32L));
    }
  }

  @Test
  void aGroupThatIsMostOfTheTableTrains() {
    Table table = Samples.lines("shop", 100, row -> row < 90 ? "big" : "small");
    for (int seed = 0; seed < 5; seed++) {
      Outcome outcome = SPLIT.input(table).settings("{group: 'shop'}").seed(seed).run();
      assertThat(counts(outcome.table().part(Part.TEST), "shop")).containsOnlyKeys("small");
      assertThat(outcome.notices()).singleElement().asString().contains("10 rows instead of 20");
    }
  }

  @Test
  void theLatestRowsTestAndOneMomentIsNeverCut() {
    Table days = Samples.lines("day", 10, row -> "2024-01-0" + "5152535446".charAt(row));
    Table table =
        SPLIT.input(days).settings("{time: 'day', test: 0.4, validation: 0.2}").run().table();
    assertThat(counts(table.part(Part.TEST), "day")).containsOnlyKeys("2024-01-05", "2024-01-06");
    assertThat(counts(table.part(Part.VALIDATION), "day")).containsOnlyKeys("2024-01-04");
  }

  @Test
  void rowsWithoutATimeAreRefused() {
    assertThatThrownBy(
            SPLIT.input(Tables.of("t, x", "1, a", ", b", "3, c")).settings("{time: 't'}")::run)
        .hasMessageContaining("In 1 of 3 rows");
  }
}
