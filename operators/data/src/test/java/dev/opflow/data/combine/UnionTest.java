package dev.opflow.data.combine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.opflow.api.table.Origin;
import dev.opflow.api.table.Table;
import dev.opflow.data.sql.Formula;
import dev.opflow.testkit.OperatorContract;
import dev.opflow.testkit.Outcome;
import dev.opflow.testkit.Tables;
import dev.opflow.testkit.Trial;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;

class UnionTest implements OperatorContract {
  private static final Table FIRST = Tables.of("a,b", "1,x");
  private static final Table SECOND = Tables.of("c,a", "true,2.5");

  private static Trial union(String settings, Table first, Table second) {
    return Trial.of(new Union()).settings(settings).input(first).input(second);
  }

  private static Table formula(String expression) {
    return Trial.of(new Formula()).setting("expression", expression).input(FIRST).run().table();
  }

  @Override
  public List<Trial> examples(Path folder) {
    return List.of(union("{sourceColumn: 'from'}", FIRST, SECOND));
  }

  @Test
  void matchesColumnsByNameAndNamesThoseThatSomeTableLacks() {
    Outcome outcome = union("{sourceColumn: 'from'}", FIRST, SECOND).run();
    assertThat(Tables.lines(outcome.table()))
        .containsExactly("a,b,c,from", "1,x,,1", "2.5,,true,2");
    assertThat(outcome.notices()).singleElement().asString().contains("\"b\", \"c\"");
    assertThat(Tables.lines(union("{columns: 'common'}", FIRST, SECOND).run().table()))
        .containsExactly("a", "1", "2.5");
  }

  @Test
  void changesNoValueToMakeItFit() {
    assertThatThrownBy(union("{}", FIRST, Tables.of("b", "7"))::run)
        .hasMessageContaining("text in table 1, but integer in table 2");
    assertThatThrownBy(union("{}", Tables.of("a", "9007199254740993"), SECOND)::run)
        .hasMessageContaining("lose digits");
  }

  @Test
  void leavesNoRowWithoutAPart() {
    assertThatThrownBy(union("{}", FIRST, Tables.of("a,part:part", "1,train"))::run)
        .hasMessageContaining("before the split");
  }

  @Test
  void keepsAnOriginOnlyWhereEveryTableHasIt() {
    Table doubled = formula("a * 2");
    assertThat(union("{}", doubled, formula("a * 2")).run().table().schema())
        .isEqualTo(doubled.schema());
    Outcome mixed = union("{}", doubled, formula("a * 3")).run();
    assertThat(mixed.table().schema().column("result").origin()).isInstanceOf(Origin.Source.class);
    assertThat(mixed.notices()).singleElement().asString().contains("will not repeat");
  }
}
