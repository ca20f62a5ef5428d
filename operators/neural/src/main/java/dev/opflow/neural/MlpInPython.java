package dev.opflow.neural;

import dev.opflow.api.model.Task;
import dev.opflow.api.python.Call;
import dev.opflow.api.python.PythonExports;
import dev.opflow.api.python.PythonNode;
import dev.opflow.learning.python.PythonLearner;
import dev.opflow.learning.python.PythonNetwork;
import dev.opflow.neural.network.Architecture;
import dev.opflow.neural.network.Initialisation;
import dev.opflow.neural.solver.Adam;
import java.util.List;

/** The MLPs as scikit-learn's. The textbook preset is the same recipe; auto has no counterpart. */
public final class MlpInPython implements PythonExports {
  /** The auto preset scales its rate by each layer's width, which scikit-learn cannot. */
  private static final double PLAIN_RATE = 0.001;

  @Override
  public void addTo(Registry registry) {
    registry.operator(MlpClassifier.class, MlpInPython::classifier);
    registry.operator(MlpRegressor.class, MlpInPython::regressor);
  }

  private static void classifier(MlpClassifier.Settings settings, PythonNode node) {
    double smoothing =
        settings.labelSmoothing().orElse(Defaults.labelSmoothing(settings.network().preset()));
    Call estimator =
        network(settings.network(), Task.CLASSES, node)
            .lacks(smoothing > 0, "label smoothing")
            .estimator(node);
    new PythonLearner(node, Task.CLASSES, estimator)
        .withClassWeights(settings.aim().classWeights())
        .write();
  }

  private static void regressor(MlpRegressor.Settings settings, PythonNode node) {
    Call estimator =
        network(settings.network(), Task.NUMBERS, node)
            .lacks(
                settings.loss() != MlpRegressor.ErrorLoss.SQUARED, "any loss but the squared one")
            .estimator(node);
    new PythonLearner(node, Task.NUMBERS, estimator)
        .withTarget(settings.aim().targetTransform(), true)
        .write();
  }

  private static PythonNetwork network(MlpSettings settings, Task task, PythonNode node) {
    Design design = Design.of(settings, PythonLearner.trainingRows(node));
    Architecture architecture = design.architecture(1, 1);
    List<Architecture.Layer> layers = architecture.layers();
    SolverSettings constants = settings.constants();
    boolean isAdam = design.solver() == Solver.ADAM || design.solver() == Solver.ADAMW;
    Adam.Options adam = design.adam(architecture);
    PythonNetwork network =
        new PythonNetwork(
                task,
                layers.stream().limit(layers.size() - 1L).map(Architecture.Layer::width).toList(),
                design.activation())
            .trained(design.solver(), constants.momentum(), design.regimen())
            .with("nesterovs_momentum", design.solver() != Solver.SGD, true)
            .with("alpha", layers.getFirst().l2(), 1e-4)
            .with("beta_1", isAdam ? adam.beta1() : 0.9, 0.9)
            .with("beta_2", isAdam ? adam.beta2() : 0.999, 0.999)
            .with("epsilon", isAdam ? adam.epsilon() : 1e-8, 1e-8)
            .lacks(
                design.isAuto(),
                "the binned inputs, averaged weights and calibration of the auto preset")
            .lacks(design.networks() > 1, "averaging of several networks")
            .lacks(layers.stream().anyMatch(layer -> layer.dropout() > 0), "dropout")
            .lacks(architecture.normalises(), "batch normalisation")
            .lacks(layers.stream().anyMatch(layer -> layer.l1() > 0), "L1")
            .lacks(
                layers.stream().map(Architecture.Layer::l2).distinct().count() > 1,
                "an L2 for each layer (the first serves all)")
            .lacks(constants.clipNorm() > 0, "gradient clipping")
            .lacks(
                design.initialisation() != Initialisation.GLOROT, "any first weights but Glorot's");
    boolean hasOwnRate = !design.isAuto() || settings.regimen().learningRate().isPresent();
    return hasOwnRate ? network : network.with("learning_rate_init", PLAIN_RATE, PLAIN_RATE);
  }
}
