package dev.opflow.ship;

import static org.assertj.core.api.Assertions.assertThat;

import dev.opflow.api.model.Assessment;
import dev.opflow.api.table.Part;
import dev.opflow.api.table.Table;
import dev.opflow.classic.linear.LogisticClassifier;
import dev.opflow.evaluate.PartScores;
import dev.opflow.evaluate.explain.Predict;
import dev.opflow.testkit.OperatorContract;
import dev.opflow.testkit.Outcome;
import dev.opflow.testkit.Tables;
import dev.opflow.testkit.Trial;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class RefitTest implements OperatorContract {
  @Override
  public List<Trial> examples(Path folder) {
    return List.of(refit());
  }

  @Test
  void predictsAsAModelThatHadAllRowsFromTheStart() {
    Table unsplit = Samples.unsplit(Samples.customers());
    Table direct = Trial.of(new LogisticClassifier()).input(unsplit).run().table();

    assertThat(Tables.lines(refit().run().model().score(unsplit))).isEqualTo(Tables.lines(direct));
  }

  @Test
  void keepsTheScoresFromBefore() {
    Assessment assessment = refit().run().model().assessment().orElseThrow();

    PartScores before = PartScores.of(Samples.learner().run().table(), Optional.of(Part.TEST));
    assertThat(assessment.scores())
        .containsExactly(new Assessment.Scores(Part.TEST, 40, before.figures()));
    assertThat(assessment.trainingRows()).isEqualTo(200);
  }

  @Test
  void itsOwnTestRowsNoLongerPassForHeldOut() {
    Trial predict = Trial.of(new Predict()).input(refit().run().model());

    assertThat(Tables.texts(predict.input(Samples.customers()).run().table(), "part"))
        .containsOnly("train");
    assertThat(Tables.texts(predict.input(Samples.customers(2, 200, 0)).run().table(), "part"))
        .contains("test");
  }

  @Test
  void aModelWithoutHeldOutRowsStaysAsItIs() {
    Trial learner = Trial.of(new LogisticClassifier()).input(Samples.unsplit(Samples.customers()));
    Outcome outcome = Trial.of(new Refit()).input(learner).run();

    assertThat(outcome.model().isRefitted()).isFalse();
    assertThat(outcome.notices()).singleElement().asString().contains("all rows already");
  }

  private static Trial refit() {
    return Trial.of(new Refit()).input(Samples.learner());
  }
}
