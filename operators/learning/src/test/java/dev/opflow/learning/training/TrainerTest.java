package dev.opflow.learning.training;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.opflow.api.Fitting;
import dev.opflow.api.ProblemException;
import dev.opflow.api.Workers;
import dev.opflow.api.model.Task;
import java.lang.reflect.Proxy;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.DoubleStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TrainerTest {
  @Test
  void earlyStoppingEndsPatienceEpochsAfterTheBestAndRestoresIt() {
    Scripted network = new Scripted(5, 4, 3, 3.5, 3.2, 3.1, 1, 1);
    History history = train(network, regimen(Schedule.CONSTANT, true, 3, 8), Fitting.SILENT);

    assertThat(history.epochs()).hasSize(6);
    assertThat(history.ending()).isEqualTo(Ending.EARLY);
    assertThat(history.keptIterations()).containsExactly(3);
    assertThat(network.epoch).isEqualTo(3);
  }

  @Test
  void withoutEarlyStoppingTheLastWeightsCount() {
    Scripted network = new Scripted(5, 4, 4.5);
    train(network, regimen(Schedule.CONSTANT, false, 10, 3), Fitting.SILENT);
    assertThat(network.epoch).isEqualTo(3);
  }

  @Test
  void theUserCanStopAndKeepTheBest() {
    Scripted network = new Scripted(5, 2, 3, 4, 1, 1);
    Fitting impatient =
        (Fitting)
            Proxy.newProxyInstance(
                Fitting.class.getClassLoader(),
                new Class<?>[] {Fitting.class},
                (_, method, arguments) ->
                    method.getName().equals("shouldWrapUp")
                        ? network.epoch == 4
                        : method.invoke(Fitting.SILENT, arguments));

    History history = train(network, regimen(Schedule.CONSTANT, false, 10, 6), impatient);

    assertThat(history.ending()).isEqualTo(Ending.ASKED);
    assertThat(network.epoch).isEqualTo(2);
  }

  @Test
  void aPlateauHalvesTheRate() {
    History history =
        train(
            new Scripted(5, 4, 4, 4, 3, 3, 3, 3),
            regimen(Schedule.PLATEAU, true, 6, 8),
            Fitting.SILENT);
    assertThat(history.epochs())
        .extracting(Epoch::rate)
        .containsExactly(1.0, 1.0, 1.0, 1.0, 0.5, 0.5, 0.5, 0.25);
  }

  @Test
  void theCosineRisesAndFallsToZero() {
    assertThat(DoubleStream.of(0.025, 0.05, 0.525, 1).map(Schedule.COSINE::factor).toArray())
        .containsExactly(new double[] {0.5, 1, 0.5, 0}, within(1e-12));
  }

  @ParameterizedTest
  @ValueSource(doubles = {Double.NaN, 1e9})
  void divergenceNamesTheLearningRate(double loss) {
    assertThatThrownBy(
            () ->
                train(
                    new Scripted(5, loss),
                    regimen(Schedule.CONSTANT, false, 10, 2),
                    Fitting.SILENT))
        .isInstanceOf(ProblemException.class)
        .hasMessageContaining("learning rate of 1");
  }

  private static Regimen regimen(Schedule schedule, boolean stopsEarly, int patience, int epochs) {
    return new Regimen(epochs, 0, 1, schedule, 0, stopsEarly, patience, Monitor.LOSS, 0.25);
  }

  private static History train(Network network, Regimen regimen, Fitting fitting) {
    Examples examples = Rows.twoClasses(40);
    Shard rows = new Shard(List.of(examples), Fold.of(examples, regimen, 1, 1, Workers.SERIAL));
    Course course =
        new LocalCourse(List.of(network), rows, regimen, new SplittableRandom(1), fitting);
    return new Trainer(course, Task.CLASSES, regimen, fitting).finish();
  }

  /** Its loss after each epoch is given, and its weights are just the number of that epoch. */
  private static final class Scripted implements Network {
    private final double[] losses;
    int epoch;
    private int kept;

    Scripted(double... losses) {
      this.losses = losses;
    }

    @Override
    public void learn(Batches batches) {
      epoch++;
      score(batches);
    }

    @Override
    public void score(Batches batches) {
      while (batches.next()) {
        batches.addLoss(batches.size() * losses[Math.max(0, epoch - 1)]);
      }
    }

    @Override
    public double penalty(double batchSize) {
      return 0;
    }

    @Override
    public void keep() {
      kept = epoch;
    }

    @Override
    public void restore() {
      epoch = kept;
    }
  }
}
