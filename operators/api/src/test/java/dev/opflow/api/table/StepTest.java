package dev.opflow.api.table;

import static dev.opflow.api.Samples.numbers;
import static dev.opflow.api.Samples.table;
import static dev.opflow.api.Samples.withRole;
import static org.assertj.core.api.Assertions.assertThat;

import dev.opflow.api.Samples.Rename;
import dev.opflow.api.Samples.Sum;
import dev.opflow.api.Samples.Times;
import java.util.List;
import org.junit.jupiter.api.Test;

class StepTest {
  private final Table table =
      table("a", Longs.of(1, 2), "b", Numbers.of(10, Double.NaN), "c", Numbers.of(5, 6));

  @Test
  void aChangedColumnKeepsItsPlaceAndTheOthersAreShared() {
    Table doubled = table.map(new Times("a", 2));
    assertThat(doubled.schema().names()).containsExactly("a", "b", "c");
    assertThat(numbers(doubled, "a")).containsExactly(2, 4);
    assertThat(doubled.whole().values("b")).isSameAs(table.whole().values("b"));
  }

  @Test
  void aNewColumnNeverOverwritesOneOfTheUsers() {
    Table summed = table.map(Sum.of("b", "a", "c"));
    assertThat(summed.schema().names()).containsExactly("a", "b", "c", "b_1");
    assertThat(numbers(summed, "b_1")).containsExactly(6, 8);
  }

  @Test
  void renamedColumnsKeepTheirPlaceAndRoleEvenWhenTheySwapNames() {
    Table swapped =
        withRole(table, "a", Role.LABEL)
            .map(Step.all(List.of(new Rename("a", "c"), new Rename("c", "a"))));
    assertThat(swapped.schema().names()).containsExactly("c", "b", "a");
    assertThat(swapped.schema().column("c").role()).isEqualTo(Role.LABEL);
    assertThat(numbers(swapped, "c")).containsExactly(1, 2);
  }

  @Test
  void eachColumnRemembersOnlyItsOwnStep() {
    Schema schema = table.schema().after(Step.all(List.of(new Times("a", 2), new Times("b", 3))));
    assertThat(schema.column("b").sources()).extracting(Column::name).containsExactly("b");
  }

  @Test
  void columnsThatShareRawDataWithTheLabelAreNoFeatures() {
    Table derived =
        table
            .map(Sum.of("target", "a"))
            .map(Sum.of("leak", "target", "c"))
            .map(Sum.of("fine", "b", "c"));
    assertThat(withRole(derived, "target", Role.LABEL).schema().features())
        .extracting(Column::name)
        .containsExactly("b", "c", "fine");
  }

  @Test
  void aSummaryOfTheLabelsRawDataIsNoFeatureButAnotherSummaryOfItsOwnIs() {
    List<Column> raw = table.schema().columns();
    Column label =
        Column.of("mean", ColumnType.NUMBER).madeFrom(raw.subList(0, 1)).withRole(Role.LABEL);
    Column sibling = Column.of("max", ColumnType.NUMBER).madeFrom(raw.subList(0, 1));
    Column child = Column.of("share", ColumnType.NUMBER).madeFrom(List.of(label));
    assertThat(table.schema().with(List.of(label, sibling, child)).features())
        .extracting(Column::name)
        .containsExactly("b", "c", "max");
  }

  @Test
  void aColumnIsFittedIfAnyStepBehindItWas() {
    Schema schema =
        table
            .schema()
            .afterFitted(new Times("a", 2))
            .after(Sum.of("sum", "a", "b"))
            .after(new Times("c", 2));
    assertThat(schema.where(Lineage.fitted()).names()).containsExactly("a", "sum");
  }

  @Test
  void aPlannedSchemaStaysOpenThroughAStep() {
    Schema planned = table.schema().withPending("probability_").after(new Times("a", 2));
    assertThat(planned.isPending("probability_yes")).isTrue();
    assertThat(planned.isPending("other")).isFalse();
    assertThat(planned.isUnknown()).isFalse();
  }
}
