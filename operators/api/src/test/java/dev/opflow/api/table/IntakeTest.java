package dev.opflow.api.table;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.opflow.api.ProblemException;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class IntakeTest {
  @ParameterizedTest
  @CsvSource({
    "INTEGER, 007, 7",
    "INTEGER, 9007199254740993, 9007199254740993",
    "INTEGER, 2.5, 2.5",
    "NUMBER, ' 1e3 ', 1000",
    "NUMBER, NA,",
    "NUMBER, '',",
    "BOOLEAN, Yes, true",
    "BOOLEAN, 0, false",
    "DATE, 2024-01-31T09:05, 2024-01-31",
    "TIMESTAMP, 2024-01-31, 2024-01-31T00:00:00",
    "TIMESTAMP, 2024-01-31 09:05:30+02:00, 2024-01-31T07:05:30"
  })
  void readsTextAsTheTypeThatIsKnown(ColumnType type, String text, @Nullable String expected) {
    assertThat(Intake.PLAIN.read(Texts.of(text), Column.of("x", type)).text(0)).isEqualTo(expected);
  }

  @Test
  void namesTheColumnAndTheValueThatItRefuses() {
    assertThatThrownBy(
            () -> Intake.PLAIN.read(Texts.of("3", "heavy"), Column.of("mass", ColumnType.INTEGER)))
        .isInstanceOf(ProblemException.class)
        .hasMessageContainingAll("\"mass\"", "\"heavy\"");
  }

  @Test
  void aNumberBecomesTheCategoryThatItWasReadFrom() {
    assertThat(read(Numbers.of(1.5, 7, 2), "1.50", "007", "none"))
        .containsExactly("1.50", "007", "2");
    assertThat(read(Longs.of(7), "007", "7", "7.0")).containsExactly("7");
    assertThat(read(new Longs(ColumnType.BOOLEAN, new long[] {1}), "TRUE", "maybe"))
        .containsExactly("TRUE");
  }

  @Test
  void refusesToGuessWhichCategoryAValueWas() {
    assertThatThrownBy(() -> read(Numbers.of(1.1), "1.1", "1.10"))
        .hasMessageContainingAll("\"code\"", "\"1.1\", \"1.10\"", "set its type to text");
    assertThatThrownBy(() -> read(Numbers.of(0.1), "10%", "none")).hasMessageContaining("\"10%\"");
    assertThatThrownBy(() -> read(Numbers.of(1, Double.NaN), "1", "X", "NA"))
        .hasMessageContaining("\"NA\"");
    assertThatThrownBy(
            () -> read(Values.parse(ColumnType.DATE, List.of("2024-01-31")), "31/01/2024", "never"))
        .hasMessageContaining("\"31/01/2024\"");
  }

  @Test
  void anUntidyFormOfAKnownTextIsThatText() {
    assertThat(
            read(Texts.of(" Biscoe", "Zu\u0308rich", " ", "Dream "), "Biscoe", "Zürich", "Dream "))
        .containsExactly("Biscoe", "Zürich", null, "Dream ");
  }

  private static List<@Nullable String> read(Values cells, String... known) {
    Intake intake =
        new Intake(Map.of("code", new KnownTexts(new LinkedHashSet<>(List.of(known)), true)));
    Values texts = intake.read(cells, Column.of("code", ColumnType.TEXT));
    return IntStream.range(0, texts.size()).<@Nullable String>mapToObj(texts::text).toList();
  }
}
