package dev.opflow.evaluate.tuning;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.opflow.api.table.Part;
import dev.opflow.api.table.Table;
import dev.opflow.evaluate.Toys;
import dev.opflow.testkit.OperatorContract;
import dev.opflow.testkit.Outcome;
import dev.opflow.testkit.Tables;
import dev.opflow.testkit.Trial;
import java.nio.file.Path;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;

class ChooseThresholdTest implements OperatorContract {
  /**
   * Ten rows vote at each of the places 0, 1 and 2, and give "yes" the probabilities 0.1, 0.3 and
   * 0.8. In validation, those places have 0 of 4, 3 of 4 and 2 of 2 rows with "yes".
   */
  private static final Table ROWS =
      Tables.of(
          Stream.of(
                  "a, y:label, part:part\n",
                  lines(0, 1, 9, "train"),
                  lines(1, 3, 7, "train"),
                  lines(2, 8, 2, "train"),
                  lines(0, 0, 4, "validation"),
                  lines(1, 3, 1, "validation"),
                  lines(2, 2, 0, "validation"),
                  lines(1, 0, 1, "test"))
              .collect(Collectors.joining()));

  private static String lines(int place, int yes, int no, String part) {
    return "%d,yes,%s\n".formatted(place, part).repeat(yes)
        + "%d,no,%s\n".formatted(place, part).repeat(no);
  }

  private static Trial threshold(Table rows) {
    return Trial.of(new ChooseThreshold())
        .input(Trial.of(new Toys.Near()).setting("votes", 10).input(rows));
  }

  @Override
  public List<Trial> examples(Path folder) {
    return List.of(threshold(ROWS), threshold(ROWS.part(Part.TRAIN)));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          goal: 'f1'                     | 0.2
          goal: 'accuracy'               | 0.2
          goal: 'balanced'               | 0.2
          goal: 'precision', target: 0.9 | 0.5
          goal: 'precision', target: 0.8 | 0.2
          goal: 'recall', target: 0.4    | 0.5
          goal: 'recall', target: 0.5    | 0.2
          goal: 'cost', missCost: 0.25   | 0.5
          goal: 'cost', missCost: 0.5    | 0.2
          goal: 'fixed', threshold: 0.7  | 0.7
          """)
  void eachGoalIsMetOnTheValidationRows(String settings, double expected) {
    JsonNode report = threshold(ROWS).settings("{" + settings + "}").run().report();
    assertThat(report.path("threshold").asDouble()).isCloseTo(expected, within(1e-9));
    assertThat(report.path("chosenOn").asString()).isEqualTo("validation");
  }

  @Test
  void theModelKeepsItsThresholdForNewRows() {
    Outcome outcome = threshold(ROWS).run();
    Table scored = outcome.model().score(Tables.of("a", "0", "1"));
    assertThat(Tables.texts(scored, "prediction")).containsExactly("no", "yes");
    assertThat(Tables.numbers(scored, "confidence"))
        .containsExactly(new double[] {0.9, 0.3}, within(1e-9));
    assertThat(Tables.texts(outcome.table().part(Part.TEST), "prediction")).containsExactly("yes");
  }

  @Test
  void withoutValidationRowsItIsChosenOutOfFold() {
    SplittableRandom random = new SplittableRandom(1);
    Table noise = Toys.rows("a, y:label", 200, row -> random.nextDouble() + ",c" + row % 2);
    Trial memorising =
        Trial.of(new ChooseThreshold()).input(Trial.of(new Toys.Near()).input(noise));
    assertThat(memorising.run().report().path("accuracy").asDouble()).isLessThan(0.65);
    assertThatThrownBy(memorising.setting("goal", "precision")::run)
        .hasMessageContaining("No threshold reaches a precision of 0.9");
  }

  @Test
  void otherModelsAreRefused() {
    assertThatThrownBy(threshold(Tables.of("a, y:label", "0,p", "1,q", "2,r"))::run)
        .hasMessageContaining("has 3");
  }
}
