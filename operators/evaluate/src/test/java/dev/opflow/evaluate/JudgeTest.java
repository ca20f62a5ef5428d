package dev.opflow.evaluate;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.opflow.api.Workers;
import dev.opflow.api.model.Model;
import dev.opflow.api.table.Table;
import dev.opflow.testkit.Outcome;
import dev.opflow.testkit.Trial;
import java.util.SplittableRandom;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

class JudgeTest {
  @ParameterizedTest
  @ValueSource(ints = {0, 2, 4})
  void everyMetricIsTheOneThatEvaluateReports(int classes) {
    SplittableRandom random = new SplittableRandom(classes);
    Table rows =
        Toys.rows(
            "a, y:label",
            60,
            _ ->
                random.nextInt(30)
                    + ","
                    + (classes == 0 ? random.nextDouble() : "c" + random.nextInt(classes)));
    Trial learner =
        classes == 0 ? Trial.of(new Toys.Line()) : Trial.of(new Toys.Near()).setting("votes", 5);
    Outcome learned = learner.input(rows).run();
    Model model = learned.model();
    JsonNode report = Trial.of(new Evaluate()).input(learned.table()).run().report().path("all");

    Judge judge =
        new Judge(
            model, rows.whole().values("y"), Judge.positiveClass(model, rows), Workers.SERIAL);
    double[][] answers = model.predictor().predict(rows.whole());
    assertThat(Metric.allOf(model))
        .hasSize(classes == 0 ? 6 : classes == 2 ? 13 : 9)
        .allSatisfy(
            metric ->
                assertThat(judge.score(metric, answers))
                    .isCloseTo(report.path(metric.key()).asDouble(), within(1e-12)));
    Judge.Marks marks = judge.scoreAll(answers, rows.whole().values("y"));
    for (Metric metric : Metric.allOf(model)) {
      assertThat(marks.model().applyAsDouble(metric)).isEqualTo(judge.score(metric, answers));
      assertThat(marks.baseline().applyAsDouble(metric))
          .isCloseTo(report.path("baseline").path(metric.key()).asDouble(), within(1e-12));
    }
  }
}
