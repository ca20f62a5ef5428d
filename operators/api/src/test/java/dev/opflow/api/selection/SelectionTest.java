package dev.opflow.api.selection;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.opflow.api.ProblemException;
import dev.opflow.api.conditions.Comparison;
import dev.opflow.api.conditions.Condition;
import dev.opflow.api.conditions.Match;
import dev.opflow.api.table.Batch;
import dev.opflow.api.table.Column;
import dev.opflow.api.table.ColumnType;
import dev.opflow.api.table.Longs;
import dev.opflow.api.table.Numbers;
import dev.opflow.api.table.Part;
import dev.opflow.api.table.Role;
import dev.opflow.api.table.Schema;
import dev.opflow.api.table.Texts;
import dev.opflow.api.table.Values;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class SelectionTest {
  private static final double NAN = Double.NaN;
  private static final Values PETS = Texts.of("cat", "dog", "eel", null, "cat");

  private static List<Integer> rows(Values cells, Key key, double... positions) {
    boolean[] passes =
        Match.ALL.passing(key.conditions(positions), Batch.of(cells.size(), Map.of("x", cells)));
    return IntStream.range(0, passes.length).filter(row -> passes[row]).boxed().toList();
  }

  @Test
  void aStretchOfAScaleGetsRoundEndsThatLoseNoRow() {
    assertThat(new Scale("x", ColumnType.NUMBER).conditions(52.98761, 39.123456))
        .containsExactly(Condition.between("x", "39.12", "52.99"));
    assertThat(new Scale("x", ColumnType.NUMBER).conditions(0.0123456, 98765.4))
        .containsExactly(Condition.between("x", "0.0123", "98766"));
    assertThat(new Scale("x", ColumnType.DATE).conditions(0.4, 31.9))
        .containsExactly(Condition.between("x", "1970-01-02", "1970-02-01"));
    assertThat(new Scale("x", ColumnType.TIMESTAMP).conditions(86_400.25e6, 90_000.5e6))
        .containsExactly(Condition.between("x", "1970-01-02T00:00:00", "1970-01-02T01:00:01"));
  }

  @Test
  void aPointOfAScaleIsExact() {
    assertThat(rows(Numbers.of(0.3, 0.1 + 0.2, NAN), new Scale("x", ColumnType.NUMBER), 0.1 + 0.2))
        .containsExactly(1);
  }

  @Test
  void aStretchBetweenTwoIntegersHoldsNoRow() {
    assertThat(rows(Longs.of(2, 3), new Scale("x", ColumnType.INTEGER), 2.2, 2.8)).isEmpty();
  }

  @Test
  void aBinHoldsItsLowerEdgeAndAnOpenOneAllBeyond() {
    Values cells = Numbers.of(-50, 1, 1.5, 2, 99, NAN);
    Key bins = new Bins("x", ColumnType.NUMBER, new double[] {0, 1, 2, 3}, true, true, true);
    assertThat(rows(cells, bins, 0)).containsExactly(0);
    assertThat(rows(cells, bins, 1)).containsExactly(1, 2);
    assertThat(rows(cells, bins, 2, 1)).containsExactly(1, 2, 3, 4);
    assertThat(rows(cells, bins, 0, 1, 2)).containsExactly(0, 1, 2, 3, 4);
    assertThat(rows(cells, bins, 3)).containsExactly(5);
    assertThat(rows(cells, bins, 0, 1, 2, 3)).hasSize(6);
    assertThatThrownBy(() -> bins.conditions(0, 2)).hasMessageContaining("neighbouring");
    assertThatThrownBy(() -> bins.conditions(2, 3)).hasMessageContaining("on their own");
  }

  @Test
  void categoriesTellListedValuesFromOthersAndFromGaps() {
    Key key = new Categories("x", List.of("cat", "dog"), Categories.Others.TOGETHER, true);
    assertThat(rows(PETS, key, 0)).containsExactly(0, 4);
    assertThat(rows(PETS, key, 0, 1)).containsExactly(0, 1, 4);
    assertThat(rows(PETS, key, 2)).containsExactly(2);
    assertThat(rows(PETS, key, 3)).containsExactly(3);
    assertThat(rows(PETS, key, 1, 2, 3)).containsExactly(1, 2, 3);
    assertThatThrownBy(() -> key.conditions(1, 3)).hasMessageContaining("on their own");

    Key all = new Categories("x", List.of("cat", "dog", "eel"), Categories.Others.NONE, true);
    assertThat(rows(PETS, all, 1, 3)).containsExactly(1, 3);
  }

  @Test
  void aPlaceThatTheChartLacksIsRefused() {
    Key key = Categories.of("x", List.of("cat"));
    for (double[] positions : new double[][] {{}, {1}, {-1}, {0.5}, {NAN}}) {
      assertThatThrownBy(() -> key.conditions(positions)).isInstanceOf(ProblemException.class);
    }
    assertThatThrownBy(() -> new Scale("x", ColumnType.NUMBER).conditions())
        .isInstanceOf(ProblemException.class);
  }

  @Test
  void aSelectionStaysWithinTheRealRowsOfItsPart() {
    Schema schema =
        Schema.of(
            Column.of("part", ColumnType.TEXT).withRole(Role.PART),
            Column.of("sampling", ColumnType.TEXT).withRole(Role.SAMPLING));
    Condition gap = Condition.of("x", Comparison.MISSING);
    Selection.Picked picked =
        new Selection.Picked(new Cases(List.of(List.of(gap))), new double[] {0});
    assertThat(new Selection(Subject.input(schema, Part.TRAIN), List.of(picked)).conditions())
        .containsExactly(
            gap,
            Condition.of("sampling", Comparison.NOT_EQUALS, "added"),
            Condition.of("part", Comparison.EQUALS, "train"));
  }
}
