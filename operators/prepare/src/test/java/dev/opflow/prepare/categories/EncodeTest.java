package dev.opflow.prepare.categories;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.opflow.api.table.ColumnType;
import dev.opflow.api.table.Part;
import dev.opflow.api.table.Table;
import dev.opflow.prepare.Samples;
import dev.opflow.testkit.OperatorContract;
import dev.opflow.testkit.Outcome;
import dev.opflow.testkit.Tables;
import dev.opflow.testkit.Trial;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;

class EncodeTest implements OperatorContract {
  private static final Trial ENCODE = Trial.of(new Encode());

  @Override
  public List<Trial> examples(Path folder) {
    return Samples.variants(
        ENCODE.input(Samples.mixed()),
        "{}",
        "{maxCategories: 2, columns: ['rooms', 'town']}",
        "{method: 'ordinal'}",
        "{method: 'count', columns: ['town', 'day']}");
  }

  @Test
  void oneHotTakesTheColumnsPlaceAndAnUnseenValueIsAllZeros() {
    Table encoded = ENCODE.input(Samples.column("red, blue", "green, ")).run().table();
    assertThat(Tables.lines(encoded))
        .containsExactly("x_blue,x_red,part", "0,1,train", "1,0,train", "0,0,test", "0,0,test");
  }

  @Test
  void rareValuesShareAColumnAndGapsGetOne() {
    Outcome outcome =
        ENCODE
            .input(Samples.column("b, b, other, other, a, ", "a, new, , other"))
            .setting("maxCategories", 2)
            .run();
    assertThat(Tables.lines(outcome.table().part(Part.TEST)))
        .containsExactly(
            "x_b,x_other,x_other_1,x_missing,part",
            "0,0,1,0,test",
            "0,0,1,0,test",
            "0,0,0,1,test",
            "0,1,0,0,test");
    assertThat(outcome.notices()).singleElement().asString().contains("commonest");
  }

  @Test
  void noColumnOfTheUsersIsOverwritten() {
    assertThat(Tables.lines(ENCODE.input(Tables.of("x, x_a", "a, 7", "b, 8")).run().table()))
        .containsExactly("x_a_1,x_b,x_a", "1,0,7", "0,1,8");
  }

  @Test
  void ordinalSortsNumbersAsNumbersOrFollowsTheStatedOrder() {
    Trial ordinal = ENCODE.settings("{method: 'ordinal', columns: ['x']}");
    assertThat(
            Samples.testNumbers(ordinal.input(Samples.column("10, 9, 100", "9, 10, 100, 5")), "x"))
        .containsExactly(0, 1, 2, Double.NaN);
    Trial sizes = ordinal.input(Samples.column("high, low", "low, medium, high"));
    assertThat(Samples.testNumbers(sizes.settings("{order: ['low', 'medium', 'high']}"), "x"))
        .containsExactly(0, 1, 2);
    assertThatThrownBy(sizes.settings("{order: ['low', 'hihg']}")::run)
        .hasMessageContaining("\"high\"");
  }

  @Test
  void countsAreOfTrainingRowsOnly() {
    assertThat(
            Samples.testNumbers(
                ENCODE.input(Samples.column("a, a, b", "a, b, b, c, ")).setting("method", "count"),
                "x"))
        .containsExactly(2, 1, 1, 0, Double.NaN);
  }

  @Test
  void anIdIsLeftAloneUnlessItIsChosen() {
    Trial trial =
        ENCODE.input(Samples.lines("id", 30, row -> "n" + row)).setting("method", "ordinal");
    assertThat(trial.run().table().schema().column("id").type()).isEqualTo(ColumnType.TEXT);
    assertThat(trial.run().notices()).singleElement().asString().contains("\"id\"");
    assertThat(trial.settings("{columns: ['id']}").run().table().schema().column("id").type())
        .isEqualTo(ColumnType.INTEGER);
  }

  @Test
  void aModelEncodesNewRowsWhoseIntegersArriveAsNumbers() {
    Table encoded =
        ENCODE.input(Tables.of("x", "1", "2")).settings("{columns: ['x']}").run().table();
    assertThat(Samples.replayed(encoded, Tables.of("x", "2.0", "1.5")))
        .containsExactly("x_1,x_2", "0,1", "0,0");
  }
}
