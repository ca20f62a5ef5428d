package dev.opflow.prepare.numbers;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.opflow.prepare.Samples;
import dev.opflow.testkit.OperatorContract;
import dev.opflow.testkit.Tables;
import dev.opflow.testkit.Trial;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ScaleTest implements OperatorContract {
  private static final Trial SCALE = Trial.of(new Scale());

  @Override
  public List<Trial> examples(Path folder) {
    return Stream.of("standard", "minmax", "robust")
        .map(method -> SCALE.input(Samples.mixed()).setting("method", method))
        .toList();
  }

  private static double[] scaled(String method, String... lines) {
    return Tables.numbers(
        SCALE.input(Tables.of(lines)).setting("method", method).run().table(), "x");
  }

  @Test
  void usesThePopulationDeviationOfTrainingRows() {
    assertThat(scaled("standard", "x, part:part", "1, train", "5, train", "9, test"))
        .containsExactly(-1, 1, 3);
  }

  @Test
  void minMaxAndRobustFollowTheirFormulas() {
    assertThat(scaled("minmax", "x", "2", "4", "10")).containsExactly(0, 0.25, 1);
    // The quartiles of 0, 4, 8, 20 are 3, 6 and 11.
    assertThat(scaled("robust", "x", "0", "4", "8", "20"))
        .containsExactly(-0.75, -0.25, 0.25, 1.75);
  }

  @Test
  void aConstantColumnIsOnlyCentred() {
    for (String method : List.of("standard", "minmax", "robust")) {
      assertThat(
              scaled(method, "x, part:part", "0.1, train", "0.1, train", "0.1, train", "2.1, test"))
          .containsExactly(0, 0, 0, 2);
    }
  }

  @Test
  void tinyAndOffsetNumbersKeepTheirDigits() {
    assertThat(scaled("standard", "x", "1e-12", "3e-12"))
        .containsExactly(new double[] {-1, 1}, within(1e-12));
    assertThat(scaled("standard", "x", "1000000000001", "1000000000003")).containsExactly(-1, 1);
  }

  @Test
  void gapsAndInfinitiesStayOutOfTheFit() {
    assertThat(scaled("standard", "x, y", "1, a", ", a", "Infinity, a", "3, a"))
        .containsExactly(-1, Double.NaN, Double.POSITIVE_INFINITY, 1);
  }

  @Test
  void theLabelIsLeftAloneAndCannotBeChosen() {
    Trial trial = SCALE.input(Tables.of("x, y:label", "1, 10", "3, 30"));
    assertThat(Tables.lines(trial.run().table())).containsExactly("x,y", "-1,10", "1,30");
    assertThatThrownBy(trial.settings("{columns: ['y']}")::run)
        .hasMessageContaining("is the label");
  }
}
