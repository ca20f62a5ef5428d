package dev.opflow.learning.report;

import dev.opflow.api.Fitting;
import dev.opflow.api.model.Task;
import dev.opflow.api.view.Headline;
import dev.opflow.api.view.Metrics;
import dev.opflow.learning.training.Epoch;
import dev.opflow.learning.training.History;
import dev.opflow.learning.training.Regimen;
import java.util.List;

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
        new Metrics(
            "Model",
            List.of(""),
            List.of(
                figure("Parameters", anatomy.parameters()),
                figure("Networks", anatomy.networks()),
                figure("Iterations", history.epochs().size()),
                figure("Iteration kept", kept.iteration()))));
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

  private static Metrics.Metric figure(String name, long value) {
    return new Metrics.Metric(name, new double[] {(double) value});
  }
}
