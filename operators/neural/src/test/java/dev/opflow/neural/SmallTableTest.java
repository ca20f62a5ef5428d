package dev.opflow.neural;

import static org.assertj.core.api.Assertions.assertThat;

import dev.opflow.api.table.Table;
import dev.opflow.testkit.Outcome;
import dev.opflow.testkit.Tables;
import dev.opflow.testkit.Trial;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SmallTableTest {
  /** The label follows a with noise, so that the rows can be learned by heart but not foretold. */
  private static Table noisy(int rows) {
    return Samples.table(
        "a, b, c, y:label",
        rows,
        random -> {
          double a = random.nextDouble(-6, 6);
          boolean yes = random.nextDouble() < 1 / (1 + Math.exp(-a));
          return "%s,%s,%s,%s"
              .formatted(a, random.nextDouble(), random.nextDouble(), yes ? "yes" : "no");
        });
  }

  @ParameterizedTest
  @ValueSource(longs = {1, 2, 3, 4})
  void noNetworkLearnsAFewRowsByHeart(long seed) {
    Outcome outcome = Trial.of(new MlpClassifier()).seed(seed).input(noisy(140)).run();

    Table scored = outcome.model().score(noisy(2_000));
    double[] yes = Tables.numbers(scored, "probability_yes");
    List<String> labels = Tables.texts(scored, "y");
    double logLoss =
        IntStream.range(0, yes.length)
            .mapToDouble(row -> -Math.log(labels.get(row).equals("yes") ? yes[row] : 1 - yes[row]))
            .average()
            .orElseThrow();

    assertThat(outcome.report().path("keptIterations").valueStream().distinct()).hasSize(1);
    // The rule itself has π²/36 = 0.27, and a coin 0.69.
    assertThat(logLoss).isLessThan(0.4);
  }
}
