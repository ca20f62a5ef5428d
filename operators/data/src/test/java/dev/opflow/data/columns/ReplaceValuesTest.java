package dev.opflow.data.columns;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.opflow.api.table.Table;
import dev.opflow.api.view.Grid;
import dev.opflow.data.columns.ReplaceValues.Replacement;
import dev.opflow.testkit.OperatorContract;
import dev.opflow.testkit.Outcome;
import dev.opflow.testkit.Tables;
import dev.opflow.testkit.Trial;
import java.nio.file.Path;
import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Chars;
import net.jqwik.api.constraints.Size;
import net.jqwik.api.constraints.StringLength;
import org.junit.jupiter.api.Test;

class ReplaceValuesTest implements OperatorContract {
  private static final Table ROWS = Tables.of("t,n", "a,1", "b,-999", ",", "A.b$,2");

  private static Trial replace(String settings) {
    return Trial.of(new ReplaceValues()).settings(settings).input(ROWS);
  }

  @Override
  public List<Trial> examples(Path folder) {
    return List.of(
        replace("{columns: 't', scope: 'piece', replacements: {find: 'b', with: 'c'}}"),
        replace("{columns: 't', scope: 'piece', ignoreCase: true, replacements: {find: 'a'}}"),
        replace("{columns: 'n', replacements: [{find: -999}, {with: 0.5}]}"));
  }

  @Test
  void aResultIsNotReplacedAgain() {
    Outcome outcome =
        replace(
                "{columns: 't', replacements: [{find: 'a', with: 'b'}, {find: 'b'}, {with: 'none'}]}")
            .run();
    assertThat(Tables.texts(outcome.table(), "t")).containsExactly("b", null, "none", "A.b$");
    assertThat(outcome.views(Grid.class).getFirst().rows())
        .extracting(List::getLast)
        .containsExactly("1", "1", "1");
  }

  @Test
  void piecesAreTakenLiterally() {
    Trial trial =
        replace(
            "{columns: 't', scope: 'piece', ignoreCase: true, replacements: [{find: '.', with: '$1'}, {find: 'a', with: 'b'}, {find: 'b'}]}");
    assertThat(Tables.texts(trial.run().table(), "t")).containsExactly("b", null, null, "b$1$");
  }

  @Property(tries = 200, seed = "5")
  void piecesAreThoseThatAPatternFinds(
      @ForAll @Chars({'a', 'A', 'b', 'é', 'É'}) @StringLength(max = 12) String text,
      @ForAll @Size(min = 1, max = 3)
          List<@Chars({'a', 'b', 'É'}) @StringLength(min = 1, max = 3) String> finds,
      @ForAll boolean ignoreCase) {
    List<Replacement> replacements =
        finds.stream().map(find -> new Replacement(find, "<>")).toList();
    String pattern = (ignoreCase ? "(?iu)" : "") + String.join("|", finds);
    assertThat(new Pieces(replacements, ignoreCase).replaceIn(text).text())
        .isEqualTo(text.replaceAll(pattern, "<>"));
  }

  @Test
  void numbersAreFoundByValueAndIntegersWidenWhereTheyMust() {
    Table table =
        replace("{columns: 'n', replacements: [{find: '-999.0'}, {with: 0.5}]}").run().table();
    assertThat(Tables.texts(table, "n")).containsExactly("1", null, "0.5", "2");
    assertThatThrownBy(replace("{columns: 'n', replacements: {find: 1, with: 'one'}}")::run)
        .hasMessageContaining("convert it to text");
  }

  @Test
  void findingNothingIsSaid() {
    assertThat(replace("{columns: 't', replacements: {find: 'B', with: 'x'}}").run().notices())
        .singleElement()
        .asString()
        .contains("nothing has changed");
  }
}
