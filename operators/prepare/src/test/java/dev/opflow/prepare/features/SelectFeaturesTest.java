package dev.opflow.prepare.features;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.opflow.api.table.Table;
import dev.opflow.api.view.Chart;
import dev.opflow.api.view.Grid;
import dev.opflow.prepare.Samples;
import dev.opflow.testkit.OperatorContract;
import dev.opflow.testkit.Outcome;
import dev.opflow.testkit.Tables;
import dev.opflow.testkit.Trial;
import java.nio.file.Path;
import java.util.List;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;

class SelectFeaturesTest implements OperatorContract {
  private static final Trial SELECT = Trial.of(new SelectFeatures());
  private static final String ROWS =
      "1,5,2,a,2\n2,3,2,a,1\n3,8,1,a,5\n6,4,3,b,4\n7,9,1,b,9\n9,2,2,b,7\n12,7,3,c,12\n11,1,1,c,8";

  @Override
  public List<Trial> examples(Path folder) {
    return Samples.variants(
        SELECT.input(Samples.mixed()),
        "{keep: 2}",
        "{method: 'f-test', keep: 1}",
        "{method: 'variance', minVariance: 5}",
        "{method: 'correlation', maxCorrelation: 0.1}");
  }

  private static double[] scores(Outcome outcome) {
    return outcome.views(Chart.class).getFirst().series().getFirst().y();
  }

  @Test
  void theFTestAgreesWithScikitLearn() {
    Trial trial = SELECT.settings("{method: 'f-test', keep: 2}");
    Outcome classes = trial.input(Tables.of("u, v, w, kind:label, y:ignored", ROWS)).run();
    assertThat(scores(classes))
        .containsExactly(new double[] {39.3168604651, 0.1116071429, 0.0974264706}, within(1e-9));
    assertThat(classes.table().schema().names()).containsExactly("u", "w", "kind", "y");
    Outcome numbers = trial.input(Tables.of("u, v, w, kind, y:label", ROWS)).run();
    assertThat(scores(numbers))
        .containsExactly(new double[] {21.8082964156, 0.5619195046, 0}, within(1e-9));
    assertThat(numbers.table().schema().names()).containsExactly("u", "v", "kind", "y");
  }

  @Test
  void mutualInformationIsScikitLearnsLessWhatChanceGives() {
    Table table =
        Samples.lines(
            "x, y:label",
            40,
            row -> (row < 20 ? "a," : "b,") + (row < 16 || row >= 34 ? "yes" : "no"));
    assertThat(scores(SELECT.input(table).run()))
        .containsExactly(new double[] {0.132505450917 - 1.0 / 80}, within(1e-11));
  }

  @Test
  void mutualInformationFindsACurveAndIsNotFooledByManyCategories() {
    SplittableRandom random = new SplittableRandom(5);
    Table table =
        Samples.lines(
            "id, many, noise, curve, y:label",
            1_000,
            row -> {
              double x = random.nextDouble(-1, 1);
              return "n%d, c%d, %s, %s, %s"
                  .formatted(
                      row,
                      random.nextInt(100),
                      random.nextDouble(),
                      x,
                      x * x + random.nextGaussian(0, 0.2));
            });
    assertThat(SELECT.input(table).setting("keep", 1).run().table().schema().names())
        .containsExactly("curve", "y");
  }

  @Test
  void varianceDropsWhatIsConstantInTraining() {
    Table table =
        Tables.of(
            "a, b, none, t, part:part",
            "0.1, 1, , x, train",
            "0.1, 2, , x, train",
            "0.1, 2, , x, train",
            "7, 3, 1, x, test");
    assertThat(SELECT.input(table).setting("method", "variance").run().table().schema().names())
        .containsExactly("b", "t", "part");
  }

  @Test
  void correlationKeepsTheFirstOfTwins() {
    Table table =
        Samples.lines(
            "a, twin, b, flat",
            700,
            row -> row == 3 ? ", , 1, 1" : "%d, %d, %d, 1".formatted(row, 5 - 2 * row, row % 7));
    Outcome outcome = SELECT.input(table).setting("method", "correlation").run();
    assertThat(outcome.table().schema().names()).containsExactly("a", "b", "flat");
    assertThat(outcome.views(Grid.class).getFirst().rows().get(1))
        .containsExactly("twin", "1", "dropped, repeats a");
  }

  @Test
  void correlationsAreNumPys() {
    Outcome outcome =
        SELECT
            .input(Tables.of("u, v, w, kind, y:label", ROWS))
            .setting("method", "correlation")
            .run();
    assertThat(outcome.views(Grid.class).getFirst().rows())
        .extracting(row -> row.get(1))
        .containsExactly("0", "0.162184", "0.139612");
  }
}
