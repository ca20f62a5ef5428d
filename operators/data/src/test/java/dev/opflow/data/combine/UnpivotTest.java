package dev.opflow.data.combine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.opflow.api.table.Table;
import dev.opflow.testkit.OperatorContract;
import dev.opflow.testkit.Tables;
import dev.opflow.testkit.Trial;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;

class UnpivotTest implements OperatorContract {
  private static final Table WIDE =
      Tables.of("name,jan,feb,part:part", "a,1,0.5,train", "b,,2,test");

  private static Trial unpivot(String settings) {
    return Trial.of(new Unpivot()).settings(settings).input(WIDE);
  }

  @Override
  public List<Trial> examples(Path folder) {
    return List.of(unpivot("{columns: ['jan', 'feb']}"));
  }

  @Test
  void stacksColumnAfterColumnAndOverwritesNone() {
    assertThat(Tables.lines(unpivot("{columns: ['jan', 'feb'], dropMissing: true}").run().table()))
        .containsExactly(
            "name,part,name_1,value", "a,train,jan,1", "a,train,feb,0.5", "b,test,feb,2");
  }

  @Test
  void refusesColumnsThatDoNotFitInOne() {
    assertThatThrownBy(unpivot("{columns: ['jan', 'name']}")::run)
        .hasMessageContaining("Convert one of them");
    assertThatThrownBy(unpivot("{columns: ['name', 'part']}")::run)
        .hasMessageContaining("what each row is used for");
  }
}
