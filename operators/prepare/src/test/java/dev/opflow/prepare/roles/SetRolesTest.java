package dev.opflow.prepare.roles;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.opflow.api.table.Batch;
import dev.opflow.api.table.Column;
import dev.opflow.api.table.ColumnName;
import dev.opflow.api.table.Numbers;
import dev.opflow.api.table.Role;
import dev.opflow.api.table.Schema;
import dev.opflow.api.table.Step;
import dev.opflow.api.table.Table;
import dev.opflow.prepare.numbers.Scale;
import dev.opflow.testkit.OperatorContract;
import dev.opflow.testkit.Tables;
import dev.opflow.testkit.Trial;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;

class SetRolesTest implements OperatorContract {
  private static final Table TABLE = Tables.of("id, x, w, y", "1, 0.5, 1, 0", "2, 1.5, 2, 1");
  private static final Trial ROLES = Trial.of(new SetRoles()).settings("{label: 'y'}");

  record Copy(ColumnName column) implements Step {
    @Override
    public Batch apply(Batch rows) {
      return rows.with("copy", new Numbers(rows.numbers(column)));
    }
  }

  @Override
  public List<Trial> examples(Path folder) {
    return List.of(ROLES.input(TABLE).settings("{ignore: 'id', weight: 'w', positive: '1'}"));
  }

  @Test
  void marksEachRoleAndThePositiveClass() {
    Schema schema =
        ROLES
            .input(TABLE)
            .settings("{ignore: 'id', weight: 'w', positive: 0}")
            .run()
            .table()
            .schema();
    assertThat(schema.columns())
        .extracting(Column::role)
        .containsExactly(Role.IGNORED, Role.FEATURE, Role.WEIGHT, Role.LABEL);
    assertThat(schema.column("y").className()).contains("0");
  }

  @Test
  void aLaterLabelReplacesTheEarlier() {
    Schema schema =
        ROLES.input(Tables.of("a:label, b:ignored, y", "1, 2, 3")).run().table().schema();
    assertThat(schema.columns())
        .extracting(Column::role)
        .containsExactly(Role.FEATURE, Role.IGNORED, Role.LABEL);
  }

  @Test
  void anAbsentPositiveClassIsRefused() {
    assertThatThrownBy(ROLES.input(TABLE).settings("{positive: 'yes'}")::run)
        .hasMessageContainingAll("\"yes\"", "\"0\", \"1\"");
  }

  @Test
  void aScaledLabelIsRefusedWhilePlanning() {
    Table scaled = Trial.of(new Scale()).input(TABLE).run().table();
    assertThat(ROLES.input(scaled).plan().problems())
        .singleElement()
        .asString()
        .contains("Put Set roles before");
    Table copied = scaled.map(new Copy(new ColumnName("y")));
    assertThat(ROLES.input(copied).settings("{label: 'copy'}").plan().problems()).hasSize(1);
  }

  @Test
  void columnsThatGiveTheLabelAwayAreNamed() {
    assertThat(ROLES.input(TABLE.map(new Copy(new ColumnName("y")))).plan().notices())
        .singleElement()
        .asString()
        .contains("\"copy\"");
  }
}
