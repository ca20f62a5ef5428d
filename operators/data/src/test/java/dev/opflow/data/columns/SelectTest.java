package dev.opflow.data.columns;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.opflow.testkit.OperatorContract;
import dev.opflow.testkit.Tables;
import dev.opflow.testkit.Trial;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;

class SelectTest implements OperatorContract {
  private static Trial select(String settings) {
    return Trial.of(new Select())
        .settings(settings)
        .input(Tables.of("a,b,c,part:part", "1,2,3,train"));
  }

  @Override
  public List<Trial> examples(Path folder) {
    return List.of(select("{columns: ['c', 'a']}"));
  }

  @Test
  void theSplitAlwaysStays() {
    assertThat(Tables.lines(select("{columns: ['c', 'a']}").run().table()))
        .containsExactly("c,a,part", "3,1,train");
    assertThat(select("{action: 'remove', columns: 'b'}").run().table().schema().names())
        .containsExactly("a", "c", "part");
    assertThatThrownBy(select("{action: 'remove', columns: 'part'}")::run)
        .hasMessageContaining("what each row is used for");
  }
}
