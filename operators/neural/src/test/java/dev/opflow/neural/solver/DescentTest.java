package dev.opflow.neural.solver;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.opflow.api.Workers;
import dev.opflow.api.model.Task;
import dev.opflow.learning.training.Batches;
import dev.opflow.learning.training.Examples;
import dev.opflow.neural.Samples;
import dev.opflow.neural.network.Activation;
import dev.opflow.neural.network.Architecture;
import dev.opflow.neural.network.Backpropagation;
import dev.opflow.neural.network.Initialisation;
import dev.opflow.neural.network.Loss;
import dev.opflow.neural.network.Parameters;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Steps against the solvers' formulas, on the first weight of a small network. */
class DescentTest {
  private static final Descent.Options PLAIN = new Descent.Options(0, false, 0);

  private static final double RATE = 0.05;

  private final Examples examples = Samples.examples(Task.NUMBERS, Samples.numbers(30));
  private final Parameters parameters =
      new Parameters(
          new Architecture(
              2, false, List.of(Samples.plainLayer(5), Samples.plainLayer(1)), Activation.TANH));
  private final Backpropagation backpropagation =
      new Backpropagation(parameters, Loss.Huber.SQUARED, 30, Workers.SERIAL);
  private final Batches batches =
      new Batches(
          examples,
          IntStream.range(0, 30).toArray(),
          30,
          new Batches.Pace() {
            @Override
            public double rate() {
              return RATE;
            }
          });

  @BeforeEach
  void draw() {
    parameters.draw(2, Initialisation.HE, new SplittableRandom(1));
  }

  @Test
  void adamWFollowsItsFormula() {
    Rule adam = new Adam(parameters, new Adam.Options(0.8, 0.9, 1e-3, 0.5, _ -> 1));
    Descent descent = new Descent(backpropagation, adam, PLAIN, 0);
    double weight = parameters.values()[0];
    double mean = 0;
    double square = 0;
    for (int step = 1; step <= 5; step++) {
      descent.learn(batches.rewind());
      double slope = backpropagation.gradient()[0];
      mean = 0.8 * mean + 0.2 * slope;
      square = 0.9 * square + 0.1 * slope * slope;
      double rate = RATE * Math.sqrt(1 - Math.pow(0.9, step)) / (1 - Math.pow(0.8, step));
      weight = weight * (1 - RATE * 0.5) - rate * mean / (Math.sqrt(square) + 1e-3);
      assertThat((double) parameters.values()[0]).isCloseTo(weight, within(1e-6));
    }
  }

  @Test
  void momentumFollowsItsFormula() {
    Descent descent = new Descent(backpropagation, new Momentum(parameters, 0.7), PLAIN, 0);
    double weight = parameters.values()[0];
    double velocity = 0;
    for (int step = 1; step <= 5; step++) {
      descent.learn(batches.rewind());
      velocity = 0.7 * velocity + backpropagation.gradient()[0];
      weight -= RATE * velocity;
      assertThat((double) parameters.values()[0]).isCloseTo(weight, within(1e-6));
    }
  }

  @Test
  void clippingLimitsTheLengthOfAStep() {
    float[] before = parameters.values().clone();
    new Descent(backpropagation, new Momentum(parameters, 0), new Descent.Options(0.1, false, 0), 0)
        .learn(batches);

    double squares =
        IntStream.range(0, before.length)
            .mapToDouble(at -> Math.pow(parameters.values()[at] - before[at], 2))
            .sum();
    assertThat(Math.sqrt(squares)).isCloseTo(RATE * 0.1, within(1e-6));
  }

  @Test
  void restoringGoesBackToTheKeptWeights() {
    Descent descent = new Descent(backpropagation, new Momentum(parameters, 0), PLAIN, 0);
    descent.learn(batches);
    descent.keep();
    float[] kept = parameters.values().clone();
    descent.learn(batches.rewind());
    assertThat(parameters.values()).isNotEqualTo(kept);

    descent.restore();

    assertThat(parameters.values()).containsExactly(kept);
  }
}
