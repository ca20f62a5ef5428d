package dev.opflow.learning.report;

import dev.opflow.api.Feedback;
import dev.opflow.api.Suggestion;
import dev.opflow.api.view.Wording;
import dev.opflow.learning.training.Ending;
import dev.opflow.learning.training.Epoch;
import dev.opflow.learning.training.History;
import dev.opflow.learning.training.Regimen;
import dev.opflow.learning.training.RegimenSettings;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.function.ToDoubleFunction;

/** Plain words on a training that overfitted or did not converge. */
final class Advice {
  /** A validation loss this many times its best is no longer noise. */
  private static final double OVERFITTED = 1.15;

  /** A loss that fell by this share over the last tenth of the epochs was still falling. */
  private static final double STILL_FALLING = 0.005;

  /** Below this share of the first loss, there is little left to gain. */
  private static final double SOLVED = 0.05;

  private Advice() {}

  static void give(History history, Regimen regimen, Feedback feedback) {
    if (history.ending() == Ending.ASKED) {
      feedback.notice(
          "Training was stopped after %s, and the model has the best weights up to then."
              .formatted(Wording.count(history.epochs().size(), "iteration")));
    } else if (history.isValidated() && !regimen.earlyStopping() && overfits(history)) {
      feedback.notice(
          "The network overfits: its validation loss was lowest at iteration %d and rose from there. Stop early, or add dropout or L2."
              .formatted(bestEpoch(history).iteration()),
          new Suggestion("Stop early", Map.of("earlyStopping", true)));
    } else if (history.ending() == Ending.LIMIT
        && regimen.tolerance() > 0
        && wasStillFalling(history)) {
      int more = Math.min(RegimenSettings.MAX_ITERATIONS, 3 * regimen.maxIterations());
      feedback.notice(
          "Training had not converged after %s: the loss was still falling. More iterations may give a better model."
              .formatted(Wording.count(regimen.maxIterations(), "iteration")),
          new Suggestion("Train longer", Map.of("maxIterations", more)));
    }
  }

  private static boolean overfits(History history) {
    double best = bestEpoch(history).validation().loss();
    return history.epochs().getLast().validation().loss() > OVERFITTED * best + 0.01;
  }

  private static Epoch bestEpoch(History history) {
    return Collections.min(
        history.epochs(), Comparator.comparingDouble(epoch -> epoch.validation().loss()));
  }

  private static boolean wasStillFalling(History history) {
    List<Epoch> epochs = history.epochs();
    ToDoubleFunction<Epoch> loss =
        epoch -> (history.isValidated() ? epoch.validation() : epoch.training()).loss();
    double last = loss.applyAsDouble(epochs.getLast());
    double earlier = loss.applyAsDouble(epochs.get(Math.max(0, epochs.size() * 9 / 10 - 1)));
    return epochs.size() == 1
        || (last < (1 - STILL_FALLING) * earlier
            && last > SOLVED * loss.applyAsDouble(epochs.getFirst()));
  }
}
