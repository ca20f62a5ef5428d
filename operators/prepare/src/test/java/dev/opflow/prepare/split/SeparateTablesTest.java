package dev.opflow.prepare.split;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.opflow.api.table.Batch;
import dev.opflow.api.table.ColumnName;
import dev.opflow.api.table.Part;
import dev.opflow.api.table.Role;
import dev.opflow.api.table.Step;
import dev.opflow.api.table.Table;
import dev.opflow.testkit.Outcome;
import dev.opflow.testkit.Tables;
import dev.opflow.testkit.Trial;
import org.junit.jupiter.api.Test;

class SeparateTablesTest {
  private static final Trial SPLIT = Trial.of(new Split());

  record Doubled(ColumnName column) implements Step {
    @Override
    public Batch apply(Batch rows) {
      return rows.map(column, value -> 2 * value);
    }
  }

  @Test
  void categoriesThatOneFileReadsAsAnotherTypeKeepTheTrainingSpelling() {
    Table training = Tables.of("member, size", "True, 1.50", "False, 2.0", "Unknown, XL");
    Table test = Tables.of("member, size", "True, 2.0", "False, 1.50", ", 3");
    Table stacked = Trial.of(new Split()).input(training).input("test", test).run().table();
    assertThat(Tables.lines(stacked.part(Part.TEST)))
        .containsExactly("member,size,part", "True,2.0,test", "False,1.50,test", ",3,test");
  }

  @Test
  void columnsMatchByNameAndTypesWiden() {
    Outcome outcome =
        SPLIT
            .input(Tables.of("x, code, at, y", "1, a7, 2024-01-01, yes", "2, 8, 2024-01-02, no"))
            .input("test", Tables.of("id, code, x, at", "31, 8, 2.5, 2024-01-03T10:00:00"))
            .run();
    assertThat(Tables.lines(outcome.table()))
        .containsExactly(
            "x,code,at,y,id,part",
            "1,a7,2024-01-01T00:00:00,yes,,train",
            "2,8,2024-01-02T00:00:00,no,,train",
            "2.5,8,2024-01-03T10:00:00,,31,test");
    assertThat(outcome.table().schema().column("id").role()).isEqualTo(Role.IGNORED);
  }

  @Test
  void validationRowsAreDrawnFromTheTrainingTable() {
    Trial trial =
        SPLIT.input(Tables.of("x", "1", "2", "3", "4")).input("test", Tables.of("x", "5"));
    assertThat(trial.settings("{validation: 0.25}").run().report().toString())
        .isEqualTo("{\"train\":3,\"validation\":1,\"test\":1}");
  }

  @Test
  void aValueOfAnotherTypeIsNamed() {
    assertThatThrownBy(
            SPLIT.input(Tables.of("age", "1")).input("test", Tables.of("age", "n/k"))::run)
        .hasMessageContainingAll("\"age\"", "test table", "\"n/k\"");
  }

  @Test
  void aNameInAnotherSpellingIsRefused() {
    assertThatThrownBy(
            SPLIT
                    .input(Tables.of("Net pay, y", "1, 2"))
                    .input("test", Tables.of("net_pay, y", "1, 2"))
                ::run)
        .hasMessageContainingAll("Net pay", "net_pay");
  }

  @Test
  void originsStayIfBothTablesWentThroughTheStep() {
    Step step = new Doubled(new ColumnName("x"));
    Table training = Tables.of("x", "1").map(step);
    Table test = Tables.of("x", "5");
    assertThat(
            SPLIT.input(training).input("test", test.map(step)).run().table().schema().column("x"))
        .isEqualTo(training.schema().column("x"));
    assertThatThrownBy(SPLIT.input(training).input("test", test)::run)
        .hasMessageContaining("after the split");
  }
}
