package dev.opflow.neural;

import dev.opflow.api.table.Column;
import dev.opflow.api.table.ColumnType;
import dev.opflow.learning.training.Monitor;
import dev.opflow.learning.training.Regimen;
import dev.opflow.learning.training.Schedule;
import dev.opflow.neural.network.Activation;
import dev.opflow.neural.network.Initialisation;
import java.util.List;

/** The value that a preset gives each open setting. */
record Defaults(
    List<Integer> hidden,
    Activation activation,
    Initialisation initialisation,
    Solver solver,
    Regimen regimen,
    double dropout,
    double l2,
    double beta2,
    double weightDecay,
    int networks) {
  private static final Defaults TEXTBOOK =
      new Defaults(
          List.of(100),
          Activation.RELU,
          Initialisation.GLOROT,
          Solver.ADAM,
          new Regimen(200, 200, 0.001, Schedule.CONSTANT, 1e-4, false, 10, Monitor.LOSS, 0.1),
          0,
          1e-4,
          0.999,
          0.01,
          1);

  private static final double HELD_BACK = 1.0 / 6;

  /** The values for that many training rows. */
  static Defaults of(Preset preset, long rows) {
    return preset == Preset.TEXTBOOK ? TEXTBOOK : auto(rows);
  }

  static double labelSmoothing(Preset preset) {
    return preset == Preset.TEXTBOOK ? 0 : 0.02;
  }

  /**
   * The quantile bins of each number. Many numbers get fewer, or they would swamp the first layer.
   */
  static int bins(List<Column> features) {
    long numbers = features.stream().filter(column -> column.type() != ColumnType.TEXT).count();
    return (int) Math.min(12, 800 / Math.max(1, numbers));
  }

  private static Defaults auto(long rows) {
    long fitted = Math.max(1, Math.round(rows * (1 - HELD_BACK)));
    long stepsPerEpoch = Math.ceilDiv(fitted, Math.clamp(rows / 12, 32, 256));
    int batchSize = (int) Math.ceilDiv(fitted + 1, stepsPerEpoch);
    int fewestEpochs = Math.clamp(12_000 / stepsPerEpoch, 4, 20);
    int epochs = Math.clamp((rows > 5_000 ? 4_300 : 1_450) / stepsPerEpoch, fewestEpochs, 150);
    return new Defaults(
        List.of(128, 128, 128),
        Activation.GELU,
        Initialisation.LECUN,
        Solver.ADAMW,
        new Regimen(
            epochs,
            batchSize,
            0.01,
            Schedule.COSINE,
            0,
            true,
            Math.max(10, epochs / 2),
            Monitor.LOSS,
            HELD_BACK),
        0.15,
        0,
        0.95,
        0.2,
        4);
  }
}
