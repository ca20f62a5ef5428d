package dev.opflow.evaluate.explain;

import dev.opflow.api.ProblemException;
import dev.opflow.api.Suggestion;
import dev.opflow.api.model.Input;
import dev.opflow.api.table.Batch;
import dev.opflow.api.table.ColumnType;
import dev.opflow.api.table.Shuffle;
import dev.opflow.api.table.Values;
import dev.opflow.prepare.fitting.Moments;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.DoubleStream;

/**
 * How far each row's answer moves per standard deviation of an input: |∂answer/∂input| × σ.
 *
 * <p>The slope is a central difference through every step of the model, so it is by the user's own
 * column, whatever became of it. Text has no slope: it is swapped with that of another row, which
 * for a number would also be a change of about σ.
 */
final class Gradient implements Reliance {
  /** In standard deviations: small, yet far above the rounding of a network in single precision. */
  private static final double STEP = 0.05;

  private final Experiment experiment;
  private final int[] order;

  Gradient(Probe probe, Batch inputs, long seed) {
    if (!probe.model().predictor().isSmooth()) {
      throw new ProblemException(
          "method",
          "This model has no gradient, since its answers change in jumps. Use permutation importance.",
          new Suggestion("Use permutation", Map.of("method", "permutation")));
    }
    this.experiment = new Experiment(probe, inputs);
    this.order = Shuffle.ofRange(inputs.rowCount(), new SplittableRandom(seed));
  }

  @Override
  public double[] on(Input input) {
    Values cells = experiment.cells(input);
    if (cells.type() == ColumnType.TEXT) {
      return experiment.distancesWhenShuffled(List.of(input), order);
    }
    double[] numbers = cells.numbers();
    Moments moments = Moments.of(numbers);
    if (!(moments.deviation() > 0)) {
      return new double[numbers.length];
    }
    // Whole numbers, dates and booleans move by whole steps, and stay among the values that occur.
    boolean whole = input.column().type() != ColumnType.NUMBER;
    double step = whole ? Math.ceil(STEP * moments.deviation()) : STEP * moments.deviation();
    Values lower =
        input.cells(DoubleStream.of(numbers).map(x -> Math.max(moments.min(), x - step)).toArray());
    Values upper =
        input.cells(DoubleStream.of(numbers).map(x -> Math.min(moments.max(), x + step)).toArray());
    double[] rises =
        experiment.distances(
            experiment.answersWith(input, lower), experiment.answersWith(input, upper));
    double[] from = lower.numbers();
    double[] to = upper.numbers();
    // An empty cell gives NaN, which the mean leaves out.
    Arrays.setAll(rises, row -> rises[row] / (to[row] - from[row]) * moments.deviation());
    return rises;
  }

  @Override
  public String title() {
    return "How far the answers move when a column changes";
  }

  @Override
  public String measure() {
    return "Change per standard deviation";
  }
}
