package dev.opflow.data.columns;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.opflow.api.table.Replay;
import dev.opflow.api.table.Role;
import dev.opflow.api.table.Table;
import dev.opflow.testkit.OperatorContract;
import dev.opflow.testkit.Tables;
import dev.opflow.testkit.Trial;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;

class RenameTest implements OperatorContract {
  private static final Table RAW = Tables.of("a,b:label,c", "1,2,3");

  private static Trial rename(String names) {
    return Trial.of(new Rename()).settings("{names: " + names + "}").input(RAW);
  }

  @Override
  public List<Trial> examples(Path folder) {
    return List.of(rename("{a: 'first'}"));
  }

  @Test
  void twoColumnsCanSwapNamesAndAModelStillFindsThem() {
    Table table = rename("{a: 'b', b: 'a'}").run().table();
    assertThat(Tables.lines(table)).containsExactly("b,a,c", "1,2,3");
    assertThat(table.schema().column("a").role()).isEqualTo(Role.LABEL);
    assertThat(
            new Replay(RAW.schema(), table.schema().columns())
                .apply(RAW.whole())
                .values("b")
                .numbers())
        .containsExactly(1);
  }

  @Test
  void overwritesNoColumn() {
    assertThatThrownBy(rename("{a: 'c'}")::run)
        .hasMessageContaining("Two columns would be called \"c\"");
  }
}
