package dev.opflow.classic.bayes;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.opflow.api.table.Table;
import dev.opflow.api.view.Grid;
import dev.opflow.classic.Samples;
import dev.opflow.testkit.Tables;
import dev.opflow.testkit.Trial;
import java.util.List;
import org.junit.jupiter.api.Test;

class BayesClassifierTest {
  private static final Trial BAYES = Trial.of(new BayesClassifier());

  @Test
  void joinsScikitLearnsGaussianAndCategoricalModels() {
    assertThat(
            Samples.lastProbabilities(
                BAYES.input(Samples.of("a, b, shop, three:label")).setting("varianceFloor", 0.01)))
        .containsExactly(new double[] {0.11965402, 0.73032856, 0.15001743}, within(1e-7));
  }

  @Test
  void aRowThatSaysNothingGetsTheSharesOfTheClasses() {
    Table unknown = Tables.of("a:number, b:number, shop", ", , new");
    assertThat(
            Samples.predicted(
                BAYES.input(Samples.of("a, b, shop, two:label")), unknown, "probability_1")[0])
        .isCloseTo(68 / 120.0, within(1e-12));
  }

  @Test
  void showsATypicalRowInTheUsersUnits() {
    Table rows =
        Tables.of("x, shop, y:label", "10, a, no", "14, a, no", "20, b, yes", "26, b, yes");
    assertThat(
            BAYES
                .input(rows)
                .setting("varianceFloor", 1e-12)
                .run()
                .views(Grid.class)
                .getFirst()
                .rows())
        .containsExactly(List.of("x", "12 ± 2", "23 ± 3"), List.of("shop", "a (75%)", "b (75%)"));
  }
}
