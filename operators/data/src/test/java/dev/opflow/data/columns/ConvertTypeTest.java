package dev.opflow.data.columns;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.opflow.api.Workers;
import dev.opflow.api.table.Batch;
import dev.opflow.api.table.Column;
import dev.opflow.api.table.Longs;
import dev.opflow.api.table.Numbers;
import dev.opflow.api.table.Replay;
import dev.opflow.api.table.Schema;
import dev.opflow.api.table.Table;
import dev.opflow.api.table.Texts;
import dev.opflow.api.table.Values;
import dev.opflow.data.RandomTables;
import dev.opflow.testkit.OperatorContract;
import dev.opflow.testkit.Tables;
import dev.opflow.testkit.Trial;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class ConvertTypeTest implements OperatorContract {
  private static Trial convert(String settings, Values cells) {
    Table table =
        Table.of(
            Schema.of(Column.of("c", cells.type())),
            List.of(Batch.of(cells.size(), Map.of("c", cells))),
            Workers.SERIAL);
    return Trial.of(new ConvertType())
        .setting("columns", "c")
        .settings(settings)
        .input(Tables.inUnevenBatches(table));
  }

  private static List<String> converted(String settings, Values cells) {
    return Tables.texts(convert(settings, cells).setting("invalid", "missing").run().table(), "c");
  }

  @Override
  public List<Trial> examples(Path folder) {
    return List.of(
        convert("{type: 'number', invalid: 'missing'}", Texts.of("1.5", "x", null, "2", "y")),
        convert("{type: 'date', dateOrder: 'day-first'}", Texts.of("31/01/2024")));
  }

  @Test
  void aValueThatDoesNotFitIsNamedWithItsRow() {
    Trial trial = convert("{type: 'integer'}", Texts.of("1", " ", "3", "4", "five", "6.5"));
    assertThatThrownBy(trial::run)
        .hasMessageContainingAll("2 values cannot be converted", "row 5", "'five'");
    assertThat(trial.setting("invalid", "missing").run().notices())
        .singleElement()
        .asString()
        .contains("2 values", "now empty");
  }

  @Test
  void nothingAmbiguousIsGuessed() {
    Texts numbers = Texts.of("1,234", "1.234", " 007 ");
    assertThat(converted("{type: 'number'}", numbers)).containsExactly(null, "1.234", "7");
    assertThat(converted("{type: 'number', decimal: 'point'}", numbers))
        .containsExactly("1234", "1.234", "7");
    assertThat(converted("{type: 'number', decimal: 'comma'}", numbers))
        .containsExactly("1.234", "1234", "7");
    Texts dates = Texts.of("01/02/2024", "2024-03-04 10:00", "2023-02-29");
    assertThat(converted("{type: 'date'}", dates)).containsExactly(null, "2024-03-04", null);
    assertThat(converted("{type: 'date', dateOrder: 'month-first'}", dates))
        .containsExactly("2024-01-02", "2024-03-04", null);
  }

  @Test
  void noDigitIsLostUnlessRoundingIsAskedFor() {
    Numbers numbers = Numbers.of(2, 2.5, -2.5, 0.49999999999999994, 1e30);
    assertThat(converted("{type: 'integer'}", numbers))
        .containsExactly("2", null, null, null, null);
    assertThat(converted("{type: 'integer', rounding: 'nearest'}", numbers))
        .containsExactly("2", "3", "-3", "0", null);
    assertThat(
            converted("{type: 'integer', rounding: 'down'}", Texts.of("9007199254740993", "-0.5")))
        .containsExactly("9007199254740993", "-1");
    assertThat(converted("{type: 'number'}", Longs.of(9007199254740993L, 3)))
        .containsExactly(null, "3");
  }

  @Test
  void truthValuesAndCompactDatesAreRead() {
    assertThat(converted("{type: 'boolean'}", Texts.of("Yes", "no", "maybe")))
        .containsExactly("true", "false", null);
    assertThat(converted("{type: 'boolean'}", Longs.of(1, 0, 2)))
        .containsExactly("true", "false", null);
    assertThat(converted("{type: 'date'}", Longs.of(20240131))).containsExactly("2024-01-31");
    assertThatThrownBy(convert("{type: 'date'}", Numbers.of(1.5))::run)
        .hasMessageContaining("cannot become date");
  }

  @Test
  void aModelIsAsStrictAsTheFlow() {
    Column column = convert("{type: 'number'}", Texts.of("1")).run().table().schema().column("c");
    Table raw = Tables.of("c", "many");
    assertThatThrownBy(() -> new Replay(raw.schema(), List.of(column)).apply(raw.whole()))
        .hasMessageContaining("\"c\" is 'many'");
  }

  @Property(tries = 10, seed = "1")
  void everyTypeSurvivesTheWayThroughText(@ForAll long seed) {
    Table table = RandomTables.of(seed, 200);
    for (Column column : table.schema().columns()) {
      Values text =
          convert("{type: 'text'}", table.whole().values(column.name()))
              .run()
              .table()
              .whole()
              .values("c");
      assertThat(converted("{type: '%s'}".formatted(column.type()), text))
          .isEqualTo(Tables.texts(table, column.name()));
    }
  }
}
