package dev.opflow.ship;

import static org.assertj.core.api.Assertions.assertThat;

import dev.opflow.api.ProblemException;
import dev.opflow.api.model.Model;
import dev.opflow.classic.neighbours.NeighboursClassifier;
import dev.opflow.evaluate.Evaluate;
import dev.opflow.testkit.OperatorContract;
import dev.opflow.testkit.Tables;
import dev.opflow.testkit.Trial;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

class SaveModelTest implements OperatorContract {
  @Override
  public List<Trial> examples(Path folder) {
    Trial save = save().in(folder);
    save.run(); // A first run says that the version is new, and all later ones that it is not.
    return List.of(save, load().in(folder));
  }

  @Test
  void aLoadedModelPredictsAsTheSavedOneDid(@TempDir Path folder) {
    save().in(folder).run();
    Model loaded = load().in(folder).run().model();

    assertThat(Tables.lines(loaded.score(Samples.customers())))
        .isEqualTo(Tables.lines(Samples.learner().run().table()));
  }

  @Test
  void keepsTheScoresThatEvaluateGivesForTheTestRows(@TempDir Path folder) {
    save().in(folder).run();
    JsonNode kept = load().in(folder).run().report().get("test");

    JsonNode evaluated =
        Trial.of(new Evaluate()).input(Samples.learner().run().table()).run().report().get("test");
    assertThat(kept.propertyNames()).contains("accuracy", "logLoss", "rocAuc", "f1");
    kept.forEachEntry((metric, figure) -> assertThat(figure).isEqualTo(evaluated.get(metric)));
  }

  @Test
  void anotherEndingIsRefusedWithTheRightOneOnOffer() {
    ProblemException problem = save().setting("path", "out/model.pkl").plan().problems().getFirst();

    assertThat(problem.suggestion().orElseThrow().settings())
        .containsEntry("path", "out/model.opmodel");
  }

  @Test
  void saysWhenTheFileHoldsTheTrainingRows(@TempDir Path folder) {
    Trial neighbours = Trial.of(new NeighboursClassifier()).input(Samples.customers());

    assertThat(save().in(folder).run().notices()).isEmpty();
    assertThat(save().input(neighbours).in(folder).run().notices())
        .singleElement()
        .asString()
        .contains("training rows");
  }

  private static Trial save() {
    return Trial.of(new SaveModel()).input(Samples.learner()).setting("path", "left.opmodel");
  }

  private static Trial load() {
    return Trial.of(new LoadModel()).setting("path", "left.opmodel");
  }
}
