package dev.opflow.deep;

import dev.opflow.api.model.Task;
import dev.opflow.api.python.Call;
import dev.opflow.api.python.PythonExports;
import dev.opflow.api.python.PythonNode;
import dev.opflow.api.table.ColumnType;
import dev.opflow.deep.parts.ClassLoss;
import dev.opflow.deep.parts.DeepLayer;
import dev.opflow.deep.parts.Nonlinearity;
import dev.opflow.deep.parts.NumberLoss;
import dev.opflow.learning.python.PythonLearner;
import dev.opflow.learning.python.PythonNetwork;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** The dense layers of a deep network, as scikit-learn's MLP. */
public final class DeepInPython implements PythonExports {
  @Override
  public void addTo(Registry registry) {
    registry.operator(DeepClassifier.class, DeepInPython::classifier);
    registry.operator(DeepRegressor.class, DeepInPython::regressor);
  }

  private static void classifier(DeepClassifier.Settings settings, PythonNode node) {
    Call estimator =
        network(settings.network(), Task.CLASSES, node)
            .lacks(
                !(settings.loss() instanceof ClassLoss.CrossEntropy), "any loss but cross-entropy")
            .estimator(node);
    new PythonLearner(node, Task.CLASSES, estimator)
        .withClassWeights(settings.aim().classWeights())
        .write();
  }

  private static void regressor(DeepRegressor.Settings settings, PythonNode node) {
    Call estimator =
        network(settings.network(), Task.NUMBERS, node)
            .lacks(!(settings.loss() instanceof NumberLoss.Squared), "any loss but the squared one")
            .estimator(node);
    new PythonLearner(node, Task.NUMBERS, estimator)
        .withTarget(settings.aim().targetTransform(), true)
        .write();
  }

  private static PythonNetwork network(DeepSettings settings, Task task, PythonNode node) {
    List<Integer> hidden = new ArrayList<>();
    List<Nonlinearity> functions = new ArrayList<>();
    List<DeepLayer> others = new ArrayList<>();
    for (DeepLayer layer : settings.layers()) {
      switch (layer) {
        case DeepLayer.Dense(int units, Nonlinearity function) -> {
          hidden.add(units);
          functions.add(function);
        }
        case DeepLayer.Activation(Nonlinearity function) -> functions.add(function);
        default -> others.add(layer);
      }
    }
    functions.removeIf(Nonlinearity.NONE::equals);
    boolean hasText =
        node.schema().features().stream().anyMatch(column -> column.type() == ColumnType.TEXT);
    PythonNetwork network =
        new PythonNetwork(
                task, hidden, functions.isEmpty() ? Nonlinearity.NONE : functions.getFirst())
            .trained(
                settings.solver(),
                settings.momentum(),
                settings.regimenFor(PythonLearner.trainingRows(node)))
            .with("alpha", 0.0, 1e-4)
            .lacks(
                Set.copyOf(functions).size() > 1
                    || (!functions.isEmpty() && functions.size() != hidden.size()),
                "an activation for each layer (the first serves all)")
            .lacks(
                hasText && settings.categories() == DeepSettings.Categories.EMBEDDING,
                "embeddings (categories are one-hot)");
    others.forEach(layer -> network.lacks(true, layer.summary()));
    return network;
  }
}
