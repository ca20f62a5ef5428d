package dev.opflow.data.rows;

import static org.assertj.core.api.Assertions.assertThat;

import dev.opflow.api.table.Table;
import dev.opflow.api.view.Metrics;
import dev.opflow.testkit.OperatorContract;
import dev.opflow.testkit.Outcome;
import dev.opflow.testkit.Tables;
import dev.opflow.testkit.Trial;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;

class FilterTest implements OperatorContract {
  private static final Table SALES =
      Tables.of(
          "id,city,price,part:part",
          "1,Oslo,5.5,train",
          "2,Rome,12,train",
          "3,,20,test",
          "4,oslo,,test");

  private static Trial filter(String settings) {
    return Trial.of(new Filter()).settings(settings).input(SALES);
  }

  private static double[] ids(String settings) {
    return Tables.numbers(filter(settings).run().table(), "id");
  }

  @Override
  public List<Trial> examples(Path folder) {
    return List.of(
        filter("{conditions: [{column: 'price', test: 'greater', value: 10}]}"),
        filter("{expression: 'id % 2 = 0'}"));
  }

  @Test
  void combinesPointedConditionsAndSql() {
    String both =
        "conditions: [{column: 'city', value: 'OSLO', ignoreCase: true}], expression: 'price < 15'";
    assertThat(ids("{" + both + "}")).containsExactly(1);
    assertThat(ids("{match: 'any', " + both + "}")).containsExactly(1, 2, 4);
  }

  @Test
  void removingTakesExactlyTheRowsThatKeepingLeaves() {
    assertThat(ids("{expression: 'price > 10'}")).containsExactly(2, 3);
    assertThat(ids("{expression: 'price > 10', action: 'remove'}")).containsExactly(1, 4);
  }

  @Test
  void accountsForTheRowsOfEachPart() {
    Outcome outcome =
        filter("{conditions: {column: 'id', test: 'between', value: 1, upTo: 2}}").run();
    Metrics counts = outcome.views(Metrics.class).getFirst();
    assertThat(counts.groups()).containsExactly("train", "test");
    assertThat(counts.metrics().getLast().values()).containsExactly(2, 0);
    assertThat(outcome.notices()).containsExactly("No test row is left.");
    assertThat(outcome.table().schema()).isEqualTo(SALES.schema());
  }

  @Test
  void mistakesAreNamedWhilePlanning() {
    assertThat(filter("{conditions: {column: 'price', value: 'ten'}}").plan().problems().getFirst())
        .hasMessageContaining("\"ten\"");
    assertThat(filter("{expression: 'price + 1'}").plan().problems().getFirst())
        .hasMessageContaining("true or false");
    assertThat(filter("{}").plan().problems().getFirst()).hasMessage("Add a condition.");
  }
}
