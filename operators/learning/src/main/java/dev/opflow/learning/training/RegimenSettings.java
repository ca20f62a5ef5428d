package dev.opflow.learning.training;

import dev.opflow.api.settings.Advanced;
import dev.opflow.api.settings.Help;
import dev.opflow.api.settings.Range;
import dev.opflow.api.settings.ShownWhen;
import java.util.Optional;

/** The settings of the training loop. Each that is left open takes the learner's own value. */
public record RegimenSettings(
    @Help("The most passes over the training rows (epochs), or the most L-BFGS iterations")
        @Range(min = 1, max = RegimenSettings.MAX_ITERATIONS)
        Optional<Integer> maxIterations,
    @Help("The rows that each step learns from; 0 takes all at once")
        @Range(min = 0)
        @ShownWhen(
            setting = "solver",
            is = {"adam", "adamw", "sgd"})
        Optional<Integer> batchSize,
    @Help("The size of each step. Too large a rate makes training unstable, too small a one slow")
        @Range(above = 0)
        @ShownWhen(
            setting = "solver",
            is = {"adam", "adamw", "sgd"})
        Optional<Double> learningRate,
    @Help("How the learning rate changes during training")
        @Advanced
        @ShownWhen(
            setting = "solver",
            is = {"adam", "adamw", "sgd"})
        Optional<Schedule> schedule,
    @Help("Training ends once it improves by less than this; 0 runs every iteration")
        @Advanced
        @Range(min = 0)
        Optional<Double> tolerance,
    @Help("Keep the weights that did best on rows that the network does not learn from")
        Optional<Boolean> earlyStopping,
    @Help("How many epochs to wait for an improvement before stopping") @Advanced @Range(min = 1)
        Optional<Integer> patience,
    @Help("What decides which epoch was the best")
        @Advanced
        @ShownWhen(setting = "earlyStopping", is = "true")
        Optional<Monitor> monitor,
    @Help("The share of training rows to stop early on, when the split has no validation part")
        @Advanced
        @Range(above = 0, max = 0.5)
        @ShownWhen(setting = "earlyStopping", is = "true")
        Optional<Double> holdBack) {

  /** The most epochs. */
  public static final int MAX_ITERATIONS = 100_000;

  /** The stated settings, and the preset's where none is stated. */
  public Regimen over(Regimen preset) {
    return new Regimen(
        maxIterations.orElse(preset.maxIterations()),
        batchSize.orElse(preset.batchSize()),
        learningRate.orElse(preset.learningRate()),
        schedule.orElse(preset.schedule()),
        tolerance.orElse(preset.tolerance()),
        earlyStopping.orElse(preset.earlyStopping()),
        patience.orElse(preset.patience()),
        monitor.orElse(preset.monitor()),
        holdBack.orElse(preset.holdBack()));
  }
}
