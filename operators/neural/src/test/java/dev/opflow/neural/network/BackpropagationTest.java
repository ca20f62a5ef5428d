package dev.opflow.neural.network;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.opflow.api.Workers;
import dev.opflow.api.model.Task;
import dev.opflow.api.table.Table;
import dev.opflow.learning.training.Batches;
import dev.opflow.learning.training.Examples;
import dev.opflow.neural.Samples;
import dev.opflow.neural.kernel.FloatMatrix;
import dev.opflow.neural.network.Architecture.Layer;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.DoubleSupplier;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;

/** Gradients against central finite differences of the loss. */
class BackpropagationTest {
  private static final Loss ENTROPY = new Loss.CrossEntropy(0);

  @ParameterizedTest
  @EnumSource(Activation.class)
  void everyActivationHasTheRightGradient(Activation activation) {
    assertGradient(
        Task.CLASSES,
        37,
        ENTROPY,
        activation,
        false,
        Samples.plainLayer(19),
        Samples.plainLayer(5));
  }

  static List<Loss> lossesOfNumbers() {
    return List.of(Loss.Huber.SQUARED, new Loss.Huber(0.5), new Loss.Absolute());
  }

  @ParameterizedTest
  @MethodSource
  void lossesOfNumbers(Loss loss) {
    assertGradient(Task.NUMBERS, 37, loss, Activation.TANH, false, Samples.plainLayer(6));
  }

  @Test
  void aNetworkWithoutHiddenLayersHasTheRightGradient() {
    assertGradient(Task.CLASSES, 20, new Loss.CrossEntropy(0.1), Activation.RELU, false);
  }

  @Test
  void everyRegularisationTogetherHasTheRightGradient() {
    assertGradient(
        Task.CLASSES,
        45,
        new Loss.CrossEntropy(0.1),
        Activation.GELU,
        true,
        new Layer(18, true, 0.3, 0, 2),
        new Layer(7, false, 0.1, 0.1, 0),
        new Layer(4, true, 0, 0, 0));
  }

  @Test
  void aBatchInShardsHasTheRightGradient() {
    assertGradient(
        Task.CLASSES, 1_100, ENTROPY, Activation.SIGMOID, true, new Layer(5, false, 0.2, 0, 1));
  }

  @Test
  void aNormalisedBatchInChunksHasTheRightGradient() {
    assertGradient(
        Task.NUMBERS,
        2_100,
        Loss.Huber.SQUARED,
        Activation.TANH,
        false,
        new Layer(3, true, 0, 0, 0));
  }

  @Test
  void aWideLayerHasTheRightGradient() {
    assertGradient(
        Task.CLASSES,
        9,
        ENTROPY,
        Activation.TANH,
        false,
        Samples.plainLayer(330),
        Samples.plainLayer(310));
  }

  @Test
  void skippingInputsOfZeroChangesNoBit() {
    Table table =
        Samples.table(
            "x, t, y:label",
            1_200,
            random ->
                "%s,c%d,%s".formatted(random.nextInt(3), random.nextInt(70), random.nextBoolean()));
    Examples examples = Samples.examples(Task.CLASSES, table);
    Architecture architecture =
        new Architecture(
            71, true, List.of(Samples.plainLayer(20), Samples.plainLayer(2)), Activation.RELU);
    Parameters parameters = new Parameters(architecture);
    parameters.draw(2, Initialisation.HE, new SplittableRandom(1));
    IntFunction<float[]> gradient =
        activeInputs -> {
          Backpropagation backpropagation =
              new Backpropagation(
                  parameters, ENTROPY, new Workload(1_200, activeInputs, false), Workers.SERIAL);
          backpropagation.differentiate(Samples.wholeBatch(examples), _ -> {});
          return backpropagation.gradient();
        };

    assertThat(examples.inputs().activeInputs()).isEqualTo(2);
    assertThat(gradient.apply(2)).containsExactly(gradient.apply(71), within(0f));
  }

  private static void assertGradient(
      Task task,
      int rows,
      Loss loss,
      Activation activation,
      boolean scalesInputs,
      Layer... hidden) {
    Examples examples =
        Samples.examples(
            task, task == Task.CLASSES ? Samples.classes(rows) : Samples.numbers(rows));
    SplittableRandom random = new SplittableRandom(1);
    for (int row = 0; row < rows; row++) {
      examples.weights()[row] = random.nextFloat(2);
    }
    List<Layer> layers =
        Stream.concat(Stream.of(hidden), Stream.of(Samples.plainLayer(examples.target().outputs())))
            .toList();
    Parameters parameters =
        new Parameters(
            new Architecture(examples.inputs().width(), scalesInputs, layers, activation));
    parameters.draw(layers.size(), Initialisation.GLOROT, random);
    for (int input = 0; scalesInputs && input < examples.inputs().width(); input++) {
      parameters.matrix(Tensor.Kind.INPUT_SCALES, 0).set(0, input, random.nextFloat(-1.5f, 1.5f));
    }
    Backpropagation backpropagation = new Backpropagation(parameters, loss, rows, Workers.SERIAL);
    backpropagation.prepare(1, 7, 0);
    Batches batch = Samples.wholeBatch(examples);
    DoubleSupplier value =
        () -> {
          parameters.changed();
          return (backpropagation.differentiate(batch, _ -> {}) + parameters.penalty()) / rows;
        };
    assertThat(value.getAsDouble()).isPositive();
    float[] gradient = backpropagation.gradient().clone();

    for (Tensor tensor : parameters.learned()) {
      FloatMatrix slopes = tensor.in(gradient);
      int cells = tensor.rows() * tensor.columns();
      for (int cell = 0; cell < cells; cell++) {
        int at = slopes.at(cell / tensor.columns(), cell % tensor.columns());
        if (cell % (1 + cells / 100) == 0) {
          assertThat((double) gradient[at])
              .as("%s, cell %d", tensor, cell)
              .isCloseTo(difference(parameters.values(), at, value), within(1e-3));
        }
        gradient[at] = 0;
      }
    }
    assertThat(IntStream.range(0, gradient.length))
        .as("the padding")
        .allMatch(at -> gradient[at] == 0);
  }

  private static double difference(float[] values, int at, DoubleSupplier loss) {
    float step = 0x1p-12f;
    float original = values[at];
    values[at] = original + step;
    double above = loss.getAsDouble();
    values[at] = original - step;
    double below = loss.getAsDouble();
    values[at] = original;
    return (above - below) / (2 * step);
  }
}
