package dev.opflow.neural.solver;

import dev.opflow.learning.training.Batches;
import dev.opflow.neural.kernel.FloatMatrix;
import dev.opflow.neural.kernel.Spans;
import dev.opflow.neural.network.Backpropagation;
import dev.opflow.neural.network.Piece;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** A network that takes one step of a {@link Rule} on each batch. */
public final class Descent extends TrainableNetwork {
  /** The weight of a batch in the running statistics of batch normalisation. */
  private static final double RECENCY = 0.1;

  private final Rule rule;
  private final Options options;
  private final SplittableRandom random;
  private final Consumer<Piece> step = this::step;
  private final float[] scratch = new float[FloatMatrix.COLUMN_UNIT];

  /** The moving average of the weights; empty if there is none. */
  private final float[] average;

  private long steps;
  private float shortening = 1;

  /**
   * What goes on around each step.
   *
   * @param maxNorm a longer gradient is shortened to this length; 0 for no limit
   * @param fadesDropout whether dropout falls to 0 over the second half of the training
   * @param averaging the weight of each step in a moving average of the weights, which is scored
   *     and kept in their place; 0 for none
   */
  public record Options(double maxNorm, boolean fadesDropout, double averaging) {}

  /** Starts from the network's present weights. The seed decides which units drop out. */
  public Descent(Backpropagation backpropagation, Rule rule, Options options, long seed) {
    super(backpropagation);
    this.rule = rule;
    this.options = options;
    random = new SplittableRandom(seed);
    average =
        Arrays.copyOf(
            parameters.values(), options.averaging() > 0 ? parameters.learnedLength() : 0);
  }

  /** The arrays themselves in which all that it has learned lies, the parameters first. */
  public List<float[]> state() {
    return Stream.concat(Stream.of(parameters.values(), average), rule.memory().stream()).toList();
  }

  /** Goes on from a copy of the {@link #state} that such a descent had after that many steps. */
  public void resume(List<float[]> state, long stepsTaken) {
    List<float[]> own = state();
    for (int index = 0; index < own.size(); index++) {
      System.arraycopy(state.get(index), 0, own.get(index), 0, own.get(index).length);
    }
    parameters.changed();
    steps = stepsTaken;
    rule.resumeAfter(stepsTaken);
  }

  /** A copy of the parameters as they are scored and kept. */
  public float[] scoredValues() {
    float[] values = parameters.values().clone();
    System.arraycopy(average, 0, values, 0, average.length);
    return values;
  }

  @Override
  public void learn(Batches batches) {
    while (batches.next()) {
      steps++;
      double dropout = options.fadesDropout() ? Math.min(1, 2 - 2 * batches.pace().progress()) : 1;
      backpropagation.prepare(dropout, random.nextLong(), Math.max(RECENCY, 1.0 / steps));
      rule.begin(batches.pace().rate());
      if (options.maxNorm() == 0) {
        backpropagation.differentiate(batches, step);
      } else {
        backpropagation.differentiate(batches, _ -> {});
        float[] gradient = backpropagation.gradient();
        double norm = Math.sqrt(Spans.dot(gradient, gradient, 0, gradient.length, scratch));
        shortening = (float) Math.min(1, options.maxNorm() / norm);
        backpropagation.forEachPiece(step);
      }
    }
  }

  @Override
  public void score(Batches batches) {
    swapWithAverage();
    super.score(batches);
    swapWithAverage();
  }

  @Override
  public void keep() {
    swapWithAverage();
    super.keep();
    swapWithAverage();
  }

  @Override
  public void restore() {
    super.restore();
    System.arraycopy(parameters.values(), 0, average, 0, average.length);
  }

  private void step(Piece piece) {
    float[] weights = parameters.values();
    float[] gradient = backpropagation.gradient();
    if (shortening < 1) {
      Spans.combine(gradient, shortening, gradient, 0, gradient, piece.from(), piece.to());
    }
    rule.apply(piece, weights, gradient);
    parameters.changed(piece);
    if (average.length > 0) {
      float share = (float) Math.max(options.averaging(), 1.0 / steps);
      Spans.combine(average, share, weights, 1 - share, average, piece.from(), piece.to());
    }
  }

  private void swapWithAverage() {
    float[] weights = parameters.values();
    for (int at = 0; at < average.length; at++) {
      float weight = weights[at];
      weights[at] = average[at];
      average[at] = weight;
    }
  }
}
