package dev.opflow.data.columns;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.opflow.api.table.Column;
import dev.opflow.api.table.ColumnType;
import dev.opflow.api.table.Replay;
import dev.opflow.api.table.Table;
import dev.opflow.api.view.Grid;
import dev.opflow.testkit.OperatorContract;
import dev.opflow.testkit.Outcome;
import dev.opflow.testkit.Tables;
import dev.opflow.testkit.Trial;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;

class IfThenTest implements OperatorContract {
  private static final Table PEOPLE =
      Tables.of("age,city", "8,Oslo", "30,Rome", "70,Oslo", ",Bern");
  private static final String CHILD = "conditions: {column: 'age', test: 'less', value: 18}";
  private static final String OSLO = "conditions: {column: 'city', value: 'Oslo'}";

  private static Trial rules(String settings) {
    return Trial.of(new IfThen()).settings(settings).input(PEOPLE);
  }

  private static Column result(String settings) {
    return rules(settings).run().table().schema().column("result");
  }

  @Override
  public List<Trial> examples(Path folder) {
    return List.of(
        rules("{rules: [{" + CHILD + ", then: 'child'}], otherwise: 'adult'}"),
        rules("{column: 'age', rules: [{" + OSLO + ", then: 0.5}], otherwiseColumn: 'age'}"));
  }

  @Test
  void theFirstRuleThatFitsDecidesAndGapsAreNotSweptAlong() {
    Outcome outcome =
        rules(
                "{rules: [{"
                    + CHILD
                    + ", then: 'child'}, {"
                    + OSLO
                    + ", thenColumn: 'age'}], otherwise: 'other'}")
            .run();
    assertThat(Tables.texts(outcome.table(), "result"))
        .containsExactly("child", "other", "70", "other");
    assertThat(outcome.views(Grid.class).getFirst().rows())
        .extracting(List::getLast)
        .containsExactly("1", "1", "2");
    assertThat(outcome.notices())
        .singleElement()
        .asString()
        .contains("\"other\" was given to 1 row with a missing cell");
  }

  @Test
  void theTypeFitsAllValuesAndCodesStayText() {
    assertThat(result("{rules: {" + CHILD + ", then: 1}, otherwise: 0}").type())
        .isEqualTo(ColumnType.INTEGER);
    assertThat(result("{rules: {" + CHILD + ", then: 0.5}, otherwiseColumn: 'age'}").type())
        .isEqualTo(ColumnType.NUMBER);
    assertThat(result("{rules: {" + CHILD + ", then: '007'}}").type()).isEqualTo(ColumnType.TEXT);
    assertThatThrownBy(rules("{rules: {" + CHILD + ", then: 'x'}, type: 'date'}")::run)
        .hasMessageContaining("\"x\" is not of the type date");
  }

  @Test
  void aModelRepeatsItOnFractionsWhereTheFlowHadIntegers() {
    Table raw = Tables.of("age", "17.5", "40.5");
    Column capped = result("{rules: {" + CHILD + ", then: 18}, otherwiseColumn: 'age'}");
    assertThat(
            new Replay(raw.schema(), List.of(capped)).apply(raw.whole()).values("result").numbers())
        .containsExactly(18, 40.5);
  }
}
