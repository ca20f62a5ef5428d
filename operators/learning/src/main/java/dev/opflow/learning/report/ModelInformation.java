package dev.opflow.learning.report;

import dev.opflow.api.Fitting;
import dev.opflow.api.model.Task;
import dev.opflow.api.view.Headline;
import dev.opflow.learning.training.Epoch;
import dev.opflow.learning.training.History;
import dev.opflow.learning.training.Regimen;

/** Everything that a trained network tells the user. */
public final class ModelInformation {
  private ModelInformation() {}

  /** Gives the report, the views and any advice. */
  public static void present(
      Anatomy anatomy, History history, Regimen regimen, Task task, Fitting fitting) {
    fitting.report(TrainingReport.of(history, anatomy.parameters()));
    Epoch kept = history.epochs().get(history.keptIterations().getFirst() - 1);
    fitting.show(new Headline("Training loss", kept.training().loss()));
    fitting.show(Curves.loss(history));
    fitting.show(Curves.quality(history, task));
    fitting.show(
        Figures.of("Model")
            .with("Parameters", (double) anatomy.parameters())
            .with("Networks", anatomy.networks())
            .with("Iterations", history.epochs().size())
            .with("Iteration kept", kept.iteration())
            .view());
    fitting.show(Insides.architecture(anatomy));
    if (kept.rate() > 0) {
      fitting.show(Curves.rate(history));
    }
    fitting.show(Insides.gradients(anatomy));
    if (anatomy.firstWeights().length > 0) {
      fitting.show(Insides.firstWeights(anatomy));
    }
    Advice.give(history, regimen, fitting);
  }
}
