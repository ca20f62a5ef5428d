package dev.opflow.api.model;

import static org.assertj.core.api.Assertions.assertThat;

import dev.opflow.api.table.Census;
import dev.opflow.api.table.Column;
import dev.opflow.api.table.ColumnType;
import dev.opflow.api.table.Texts;
import dev.opflow.api.table.Values;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class InputTest {
  private static Input of(String... texts) {
    return new Input(
        Column.of("x", ColumnType.TEXT),
        new double[0],
        Census.of(Texts.of(texts)).commonest(9),
        0,
        true);
  }

  @Test
  void eachTextTakesItsShareOfTheFractions() {
    Values cells = of("b", "a", "a", "c").at(0, 0.49, 0.5, 0.74, 0.75, 1);
    assertThat(IntStream.range(0, cells.size()).mapToObj(cells::text))
        .containsExactly("a", "a", "b", "b", "c", "c");
  }

  @Test
  void withoutTextsTheTypicalCellIsMissing() {
    assertThat(of().typical().isMissing(0)).isTrue();
  }
}
