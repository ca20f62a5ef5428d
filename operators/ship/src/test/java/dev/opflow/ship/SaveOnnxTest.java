package dev.opflow.ship;

import static org.assertj.core.api.Assertions.assertThat;

import dev.opflow.classic.neighbours.NeighboursClassifier;
import dev.opflow.engine.files.Access;
import dev.opflow.engine.files.FaultLog;
import dev.opflow.engine.files.FlowResources;
import dev.opflow.engine.files.Workspace;
import dev.opflow.engine.node.Forecast;
import dev.opflow.engine.node.Inputs;
import dev.opflow.engine.node.NodePlanning;
import dev.opflow.engine.node.Shape;
import dev.opflow.onnx.OnnxFile;
import dev.opflow.testkit.OperatorContract;
import dev.opflow.testkit.Trial;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SaveOnnxTest implements OperatorContract {
  @Override
  public List<Trial> examples(Path folder) {
    return List.of(save().in(folder));
  }

  @Test
  void anOnnxPathGetsTheModelAsOnnx(@TempDir Path folder) throws IOException {
    save().in(folder).run();

    OnnxFile.of(Samples.learner().run().model()).writeTo(folder.resolve("expected"));
    assertThat(folder.resolve("out/left.onnx")).hasSameBinaryContentAs(folder.resolve("expected"));
  }

  @Test
  void aLearnerThatOnnxLacksIsRefusedBeforeItTrains(@TempDir Path folder) {
    Trial learner = Trial.of(new NeighboursClassifier()).input(Samples.customers());
    Shape untrained = learner.plan().outputs().get("model");
    Trial save = save();

    try (FlowResources resources =
        new FlowResources(new Workspace(folder), Access.ANYWHERE, folder)) {
      Forecast forecast =
          NodePlanning.forecast(
              save.definition(),
              save.settings(),
              new Inputs<>(Map.of("model", List.of(untrained))),
              resources,
              new FaultLog(folder.resolve("faults")));

      assertThat(forecast.problems().getFirst())
          .hasMessageContaining("(neighbours-classifier) cannot be written as ONNX");
    }
  }

  private static Trial save() {
    return Trial.of(new SaveModel()).input(Samples.learner()).setting("path", "out/left.onnx");
  }
}
