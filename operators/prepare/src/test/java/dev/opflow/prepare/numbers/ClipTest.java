package dev.opflow.prepare.numbers;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.opflow.prepare.Samples;
import dev.opflow.testkit.OperatorContract;
import dev.opflow.testkit.Outcome;
import dev.opflow.testkit.Tables;
import dev.opflow.testkit.Trial;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;

class ClipTest implements OperatorContract {
  private static final Trial CLIP = Trial.of(new Clip());

  @Override
  public List<Trial> examples(Path folder) {
    return Samples.variants(
        CLIP.input(Samples.mixed()), "{}", "{method: 'iqr'}", "{method: 'deviation', factor: 1}");
  }

  @Test
  void eachMethodFindsItsLimitsInTheTrainingRows() {
    Trial trial = CLIP.input(Samples.column("0, 10, 20, 30, 40", "-1000, 15, , Infinity"));
    assertThat(Samples.testNumbers(trial.settings("{lower: 0.1, upper: 0.9}"), "x"))
        .containsExactly(new double[] {4, 15, Double.NaN, 36}, within(1e-12));
    assertThat(Samples.testNumbers(trial.settings("{method: 'iqr'}"), "x"))
        .containsExactly(-20, 15, Double.NaN, 60);
    double reach = 3 * Math.sqrt(200);
    assertThat(Samples.testNumbers(trial.settings("{method: 'deviation'}"), "x"))
        .containsExactly(20 - reach, 15, Double.NaN, 20 + reach);
  }

  @Test
  void aRareFlagIsNotClippedAway() {
    Outcome outcome = CLIP.input(Samples.lines("flag", 500, row -> row == 0 ? "1" : "0")).run();
    assertThat(Tables.numbers(outcome.table(), "flag")).startsWith(1, 0);
    assertThat(outcome.notices()).singleElement().asString().contains("\"flag\"");
  }
}
