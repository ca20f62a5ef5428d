package dev.opflow.neural.network;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.opflow.api.Workers;
import dev.opflow.api.model.Task;
import dev.opflow.learning.training.Batches;
import dev.opflow.learning.training.Examples;
import dev.opflow.neural.Samples;
import dev.opflow.neural.network.Architecture.Layer;
import java.util.List;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;

class PerceptronTest {
  @Test
  void foldingInputScalesAndNormalisationChangesNoOutput() {
    Examples examples = Samples.examples(Task.NUMBERS, Samples.numbers(100));
    List<Layer> layers =
        List.of(new Layer(21, true, 0.5, 0, 0), Samples.plainLayer(6), Samples.plainLayer(1));
    Parameters parameters = new Parameters(new Architecture(2, true, layers, Activation.SELU));
    SplittableRandom random = new SplittableRandom(1);
    parameters.draw(3, Initialisation.LECUN, random);
    for (Tensor.Kind kind :
        List.of(
            Tensor.Kind.INPUT_SCALES,
            Tensor.Kind.GAINS,
            Tensor.Kind.SHIFTS,
            Tensor.Kind.MEANS,
            Tensor.Kind.VARIANCES)) {
      parameters.matrix(kind, 0).set(0, 1, random.nextFloat(2, 3));
    }
    Batches batch = Samples.wholeBatch(examples);
    double loss = 0;

    double[] outputs = Perceptron.of(parameters).outputs(examples.inputs())[0];

    for (int row = 0; row < 100; row++) {
      loss += Math.pow(outputs[row] - batch.target(row), 2) / 2;
    }
    assertThat(
            new Backpropagation(parameters, Loss.Huber.SQUARED, 100, Workers.SERIAL).score(batch))
        .isCloseTo(loss, within(1e-3));
  }
}
