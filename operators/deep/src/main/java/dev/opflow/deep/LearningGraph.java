package dev.opflow.deep;

import dev.opflow.api.ProblemException;
import dev.opflow.learning.training.Batches;
import dev.opflow.learning.training.Examples;
import dev.opflow.learning.training.Network;
import java.util.Locale;
import java.util.stream.IntStream;
import org.deeplearning4j.nn.conf.ComputationGraphConfiguration;
import org.deeplearning4j.nn.conf.NeuralNetConfiguration;
import org.deeplearning4j.nn.conf.graph.LayerVertex;
import org.deeplearning4j.nn.graph.ComputationGraph;
import org.nd4j.linalg.api.ndarray.INDArray;
import org.nd4j.linalg.factory.Nd4j;
import org.nd4j.linalg.learning.config.Adam;
import org.nd4j.linalg.learning.config.Nesterovs;
import org.nd4j.linalg.lossfunctions.ILossFunction;
import org.nd4j.linalg.schedule.ISchedule;

/** A Deeplearning4j graph, as the shared training loop drives it. */
final class LearningGraph implements Network {
  private static final long MAX_PARAMETERS = 50_000_000;

  private final Blueprint blueprint;
  private final Examples examples;
  private final ReportingLoss loss;
  private final Rate rate = new Rate();
  private final ComputationGraph graph;
  private final INDArray kept;

  LearningGraph(
      Blueprint blueprint,
      DeepSettings settings,
      ILossFunction function,
      Examples examples,
      long seed) {
    this.blueprint = blueprint;
    this.examples = examples;
    loss = new ReportingLoss(function, examples.hasClasses());
    ComputationGraphConfiguration configuration =
        blueprint.configure(solver(settings).seed(seed), loss);
    checkSize(configuration);
    graph = new ComputationGraph(configuration);
    graph.init();
    graph.setInitDone(true); // Skips the survey of the machine that the first step would make.

    kept = graph.params().dup();
  }

  @Override
  public void learn(Batches batches) {
    int largest = 0;
    while (batches.next()) {
      largest = Math.max(largest, batches.size());
      if (batches.size() == 1 && largest > 1) {
        // A row that is left over would spoil the statistics of batch normalisation.
        scoreBatch(batches);
      } else {
        rate.value = batches.pace().rate();

        loss.weigh(batches);
        graph.fit(inputs(batches), new INDArray[] {labels(batches)});
        loss.reportTo(batches);
      }
    }
  }

  @Override
  public void score(Batches batches) {
    embedUnknownCategories();
    while (batches.next()) {
      scoreBatch(batches);
    }
  }

  @Override
  public double penalty(double batchSize) {
    return 0;
  }

  @Override
  public void keep() {
    kept.assign(graph.params());
  }

  @Override
  public void restore() {
    graph.params().assign(kept);
  }

  /** The network as it is now. */
  DeepNetwork snapshot() {
    embedUnknownCategories();
    return new DeepNetwork(blueprint, graph.params().toFloatVector());
  }

  /** The graph, holding the gradient of the summed loss of the present batch. No weight changes. */
  ComputationGraph differentiated(Batches batch) {
    graph.setInputs(inputs(batch));
    graph.setLabels(labels(batch));
    loss.weigh(batch);
    graph.computeGradientAndScore();

    return graph;
  }

  private NeuralNetConfiguration.Builder solver(DeepSettings settings) {
    NeuralNetConfiguration.Builder shared = new NeuralNetConfiguration.Builder();
    return switch (settings.solver()) {
      case ADAM -> shared.updater(new Adam(rate));
      case ADAMW -> shared.updater(new Adam(rate)).weightDecay(settings.weightDecay());
      case SGD -> shared.updater(new Nesterovs(rate, settings.momentum()));
    };
  }

  private static void checkSize(ComputationGraphConfiguration configuration) {
    long parameters =
        configuration.getVertices().values().stream()
            .mapToLong(vertex -> vertex instanceof LayerVertex ? vertex.numParams(true) : 0)
            .sum();
    if (parameters > MAX_PARAMETERS) {
      throw new ProblemException(
          "layers",
          String.format(
              Locale.ROOT,
              "The network would have %,d parameters, and the limit is %,d. Use fewer or narrower layers.",
              parameters,
              MAX_PARAMETERS));
    }
  }

  /** No row teaches the embedding of an unseen category, so it takes the mean of the others. */
  private void embedUnknownCategories() {
    for (int column : blueprint.inlets().embedded()) {
      INDArray embeddings = graph.getLayer(Blueprint.embeddingName(column)).getParam("W");
      int unknown = blueprint.inlets().unknownIndex(column);
      embeddings.getRow(unknown).assign(0);
      embeddings.getRow(unknown).assign(embeddings.sum(0).divi(unknown));
    }
  }

  private void scoreBatch(Batches batch) {
    loss.weigh(batch);
    loss.observe(labels(batch), graph.outputSingle(inputs(batch)));
    loss.reportTo(batch);
  }

  private INDArray[] inputs(Batches batch) {
    return blueprint
        .inlets()
        .arrays(examples.inputs(), IntStream.range(0, batch.size()).map(batch::row).toArray());
  }

  private INDArray labels(Batches batch) {
    int outputs = blueprint.target().outputs();
    float[] labels = new float[batch.size() * outputs];
    for (int place = 0; place < batch.size(); place++) {
      if (examples.hasClasses()) {
        labels[place * outputs + (int) batch.target(place)] = 1;
      } else {
        labels[place] = batch.target(place);
      }
    }
    return Nd4j.create(labels, batch.size(), outputs);
  }

  /** Hands the training loop's learning rate to every layer's updater. */
  @SuppressWarnings("serial")
  private static final class Rate implements ISchedule {
    double value;

    @Override
    public double valueAt(int iteration, int epoch) {
      return value;
    }

    @Override
    public ISchedule clone() {
      return this;
    }
  }
}
