package dev.opflow.deep;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.opflow.api.Fitting;
import dev.opflow.api.Workers;
import dev.opflow.api.model.Task;
import dev.opflow.api.model.Training;
import dev.opflow.deep.parts.DeepLayer;
import dev.opflow.deep.parts.Nonlinearity;
import dev.opflow.engine.json.Json;
import dev.opflow.learning.encoding.Encoding;
import dev.opflow.learning.encoding.Target;
import dev.opflow.learning.training.Batches;
import dev.opflow.learning.training.ClassWeights;
import dev.opflow.learning.training.Examples;
import dev.opflow.neural.kernel.FloatMatrix;
import dev.opflow.neural.network.Activation;
import dev.opflow.neural.network.Architecture;
import dev.opflow.neural.network.Backpropagation;
import dev.opflow.neural.network.Initialisation;
import dev.opflow.neural.network.Loss;
import dev.opflow.neural.network.Parameters;
import dev.opflow.neural.network.Perceptron;
import dev.opflow.neural.network.Tensor;
import dev.opflow.neural.solver.Adam;
import dev.opflow.neural.solver.Descent;
import dev.opflow.testkit.Trial;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.deeplearning4j.nn.graph.ComputationGraph;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.nd4j.linalg.api.ndarray.INDArray;
import org.nd4j.linalg.factory.Nd4j;
import tools.jackson.databind.node.ObjectNode;

/** The MLP's own kernels against Deeplearning4j, on the same weights. */
class MlpOracleTest {
  private static final int ROWS = 45;
  private static final double RATE = 0.01;

  /** ND4J has another approximation of GELU, x·σ(1.702x), so it is no oracle for that. */
  static Stream<Arguments> networks() {
    return Stream.concat(
        Stream.of(Activation.values())
            .filter(activation -> activation != Activation.GELU)
            .map(activation -> Arguments.of(activation, false)),
        Stream.of(Arguments.of(Activation.TANH, true)));
  }

  @ParameterizedTest
  @MethodSource("networks")
  void outputsAgree(Activation activation, boolean normalises) {
    Twins twins = new Twins(activation, normalises);

    double[][] ours = Perceptron.of(twins.parameters).outputs(twins.examples.inputs());
    twins.examples.target().answer(ours);
    double[][] theirs = twins.oracle.snapshot().predict(twins.training.allRows());

    assertThat(ours[0]).containsExactly(theirs[0], within(1e-5));
  }

  @ParameterizedTest
  @MethodSource("networks")
  void lossAndGradientsAgree(Activation activation, boolean normalises) {
    Twins twins = new Twins(activation, normalises);
    Batches batch = twins.batches(ROWS);
    batch.next();

    twins.backpropagation.prepare(1, 0, 0);
    double loss = twins.backpropagation.differentiate(batch, _ -> {}) / ROWS;
    ComputationGraph graph = twins.oracle.differentiated(batch);

    assertThat(loss).isCloseTo(graph.score(), within(1e-5));
    twins.assertClose(
        twins.backpropagation.gradient(),
        name -> graph.gradient().getGradientFor(name).div(ROWS),
        1e-5);
  }

  @ParameterizedTest
  @EnumSource(names = {"RELU", "TANH"})
  void adamStepsAgree(Activation activation) {
    Twins twins = new Twins(activation, false);
    Adam adam = new Adam(twins.parameters, new Adam.Options(0.9, 0.999, 1e-8, 0, _ -> 1));
    Descent descent = new Descent(twins.backpropagation, adam, new Descent.Options(0, false, 0), 0);

    for (int epoch = 0; epoch < 4; epoch++) {
      descent.learn(twins.batches(16));
      twins.oracle.learn(twins.batches(16));
    }

    twins.assertClose(twins.parameters.values(), twins.graph::getParam, 1e-4);
  }

  /** One network of two hidden layers in both libraries, on rows of uneven weight. */
  private static final class Twins {
    final Training training = Training.of(Task.CLASSES, Samples.classes(ROWS), Fitting.SILENT);
    final Encoding encoding = Encoding.standard(training, Fitting.SILENT);
    final Examples examples =
        Examples.of(
            training, encoding, new Target.OfClasses(2), ClassWeights.BALANCED, Workers.SERIAL);
    final Parameters parameters;
    final Backpropagation backpropagation;
    final LearningGraph oracle;
    final ComputationGraph graph;

    Twins(Activation activation, boolean normalises) {
      List<Architecture.Layer> layers =
          List.of(
              new Architecture.Layer(19, normalises, 0, 0, 0),
              new Architecture.Layer(7, normalises, 0, 0, 0),
              new Architecture.Layer(2, false, 0, 0, 0));
      parameters = new Parameters(new Architecture(encoding.width(), false, layers, activation));
      parameters.draw(layers.size(), Initialisation.GLOROT, new SplittableRandom(1));
      backpropagation =
          new Backpropagation(parameters, new Loss.CrossEntropy(0), ROWS, Workers.SERIAL);
      oracle = oracle(Nonlinearity.valueOf(activation.name()), normalises);
      Batches batch = batches(ROWS);
      batch.next();
      graph = oracle.differentiated(batch);
      for (Tensor tensor : parameters.learned()) {
        INDArray theirs = graph.getParam(nameOf(tensor));
        theirs.assign(Nd4j.create(cells(tensor, parameters.values())).reshape(theirs.shape()));
      }
    }

    Batches batches(int size) {
      Batches.Pace pace =
          new Batches.Pace() {
            @Override
            public double rate() {
              return RATE;
            }
          };
      return new Batches(examples, IntStream.range(0, ROWS).toArray(), size, pace);
    }

    void assertClose(float[] ours, Function<String, INDArray> theirs, double tolerance) {
      for (Tensor tensor : parameters.learned()) {
        assertThat(cells(tensor, ours))
            .as(nameOf(tensor))
            .containsExactly(
                Nd4j.toFlattened('c', theirs.apply(nameOf(tensor))).toFloatVector(),
                within((float) tolerance));
      }
    }

    /** Each hidden layer is three: the sums, their normalisation or nothing, and the activation. */
    private LearningGraph oracle(Nonlinearity function, boolean normalises) {
      DeepLayer middle =
          normalises ? new DeepLayer.BatchNorm() : new DeepLayer.Activation(Nonlinearity.NONE);
      List<DeepLayer> layers =
          Stream.of(19, 7)
              .flatMap(
                  units ->
                      Stream.of(
                          new DeepLayer.Dense(units, Nonlinearity.NONE),
                          middle,
                          new DeepLayer.Activation(function)))
              .toList();
      Blueprint blueprint =
          new Blueprint(
              new Inlets(encoding, new int[encoding.columns().size()]), layers, examples.target());
      ObjectNode stated = Json.MAPPER.createObjectNode().put("solver", "adam");
      DeepClassifier.Settings settings =
          (DeepClassifier.Settings)
              Trial.of(new DeepClassifier())
                  .definition()
                  .form()
                  .bind(stated)
                  .settings()
                  .orElseThrow();
      Backend.load();
      return new LearningGraph(
          blueprint, settings.network(), settings.loss().function(), examples, 0);
    }

    private static String nameOf(Tensor tensor) {
      String sums =
          tensor.layer() == 2 ? Blueprint.OUTPUT : Blueprint.layerName(3 * tensor.layer());
      String normalisation = Blueprint.layerName(3 * tensor.layer() + 1);
      return switch (tensor.kind()) {
        case WEIGHTS -> sums + "_W";
        case BIASES -> sums + "_b";
        case GAINS -> normalisation + "_gamma";
        case SHIFTS -> normalisation + "_beta";
        default -> throw new IllegalArgumentException(tensor.toString());
      };
    }

    private static float[] cells(Tensor tensor, float[] all) {
      FloatMatrix matrix = tensor.in(all);
      float[] cells = new float[tensor.rows() * tensor.columns()];
      for (int cell = 0; cell < cells.length; cell++) {
        cells[cell] = matrix.get(cell / tensor.columns(), cell % tensor.columns());
      }
      return cells;
    }
  }
}
