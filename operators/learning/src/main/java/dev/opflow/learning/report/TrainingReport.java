package dev.opflow.learning.report;

import dev.opflow.learning.training.History;
import java.util.List;
import java.util.Locale;

/**
 * A network's figures for scripts.
 *
 * @param ending why the training ended: limit, converged, early or asked
 * @param keptIterations for each network, the iteration whose weights are in the model
 */
public record TrainingReport(
    int iterations,
    String ending,
    List<Integer> keptIterations,
    long parameters,
    List<Entry> history) {

  /** One epoch, or one L-BFGS iteration. */
  public record Entry(int iteration, double loss, double validationLoss) {}

  /** The report of a model with that many parameters. */
  static TrainingReport of(History history, long parameters) {
    return new TrainingReport(
        history.epochs().size(),
        history.ending().name().toLowerCase(Locale.ROOT),
        history.keptIterations(),
        parameters,
        history.epochs().stream()
            .map(
                epoch ->
                    new Entry(
                        epoch.iteration(), epoch.training().loss(), epoch.validation().loss()))
            .toList());
  }
}
