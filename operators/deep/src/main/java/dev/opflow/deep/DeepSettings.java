package dev.opflow.deep;

import dev.opflow.api.Planning;
import dev.opflow.api.ProblemException;
import dev.opflow.api.settings.Advanced;
import dev.opflow.api.settings.Default;
import dev.opflow.api.settings.Help;
import dev.opflow.api.settings.Inline;
import dev.opflow.api.settings.Label;
import dev.opflow.api.settings.Range;
import dev.opflow.api.settings.ShownWhen;
import dev.opflow.deep.parts.DeepLayer;
import dev.opflow.learning.encoding.ColumnEncoding;
import dev.opflow.learning.encoding.OneHot;
import dev.opflow.learning.training.Monitor;
import dev.opflow.learning.training.Regimen;
import dev.opflow.learning.training.RegimenSettings;
import dev.opflow.learning.training.Schedule;
import java.util.List;
import java.util.Optional;

/** The settings that the deep classifier and regressor share. */
public record DeepSettings(
    @Help("The hidden layers, from first to last. The output layer is added for you")
        @Default(
            """
            [{"kind": "dense", "units": 128}, {"kind": "dropout", "rate": 0.1}, {"kind": "dense", "units": 64}]""")
        List<DeepLayer> layers,
    @Help(
            "An embedding learns a few numbers for each category; one-hot gives each an input of its own")
        @Default("embedding")
        Categories categories,
    @Help("The numbers learned for each category. By default, more where there are more categories")
        @Range(min = 1, max = 1_000)
        @ShownWhen(setting = "categories", is = "embedding")
        Optional<Integer> embeddingSize,
    @Help("How the weights are changed in each step") @Default("adamw") Solver solver,
    @Inline RegimenSettings regimen,
    @Help("Times the learning rate, the share by which weights shrink in each step")
        @Advanced
        @Default("0.01")
        @Range(min = 0)
        @ShownWhen(setting = "solver", is = "adamw")
        double weightDecay,
    @Help("How much of each step carries over to the next")
        @Advanced
        @Default("0.9")
        @Range(min = 0, below = 1)
        @ShownWhen(setting = "solver", is = "sgd")
        double momentum) {
  private static final int MAX_LAYERS = 100;

  /** The default training takes about this many steps, within limits on its epochs. */
  private static final int STEPS = 1_000;

  /** How a text column enters the network. */
  public enum Categories {
    EMBEDDING,
    @Label("One-hot")
    ONE_HOT
  }

  /** The rule for a step. */
  public enum Solver {
    ADAM,
    @Label("AdamW")
    ADAMW,
    @Label("SGD with Nesterov momentum")
    SGD
  }

  /** Reports what is wrong, and tells the form the defaults that do not depend on the rows. */
  void plan(Planning planning) {
    if (layers.size() > MAX_LAYERS) {
      throw new ProblemException(
          "layers",
          "There are %d layers, and the limit is %d.".formatted(layers.size(), MAX_LAYERS));
    }
    regimenFor(1).infer(planning, "maxIterations", "batchSize");
  }

  /** How long and how fast to train on that many rows. */
  Regimen regimenFor(long rows) {
    int batchSize = Math.clamp(rows / 12, 32, 256);
    int epochs = Math.clamp(STEPS / Math.ceilDiv(rows, batchSize), 10, 100);
    double rate = solver == Solver.SGD ? 0.02 : 0.005;
    return regimen.over(
        new Regimen(epochs, batchSize, rate, Schedule.COSINE, 0, true, 20, Monitor.LOSS, 0.1));
  }

  /** The size of a column's embedding, or 0 if its inputs go in as they are encoded. */
  int embeddingSizeOf(ColumnEncoding column) {
    boolean embedded = categories == Categories.EMBEDDING && column instanceof OneHot;
    return embedded
        ? embeddingSize.orElse(Math.clamp((long) Math.ceil(2 * Math.sqrt(column.width())), 1, 32))
        : 0;
  }
}
