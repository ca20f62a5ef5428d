package dev.opflow.learning.python;

import dev.opflow.api.model.Task;
import dev.opflow.api.python.Call;
import dev.opflow.api.python.Code;
import dev.opflow.api.python.PythonNode;
import dev.opflow.api.table.ColumnName;
import dev.opflow.api.table.Role;
import dev.opflow.api.table.Table;
import dev.opflow.learning.training.Regimen;
import dev.opflow.learning.training.Schedule;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;

/** The nearest that scikit-learn's MLP comes to a network, with a list of what it lacks. */
public final class PythonNetwork {
  private static final Map<String, String> ACTIVATIONS =
      Map.of("RELU", "relu", "TANH", "tanh", "SIGMOID", "logistic", "NONE", "identity");

  /** So many rows are still two in a fold of a cross-validation. */
  private static final int SAFE_ROWS = 4;

  private final Set<String> lacking = new LinkedHashSet<>();
  private final Task task;
  private Call call;

  /** The share of the rows on which it stops early, or 0. */
  private double heldBackShare;

  /** A network with these hidden layers, and the activation of that name. */
  public PythonNetwork(Task task, List<Integer> hidden, Enum<?> activation) {
    this.task = task;
    call =
        Call.of(task == Task.CLASSES ? "MLPClassifier" : "MLPRegressor")
            .with("hidden_layer_sizes", hidden)
            .with("activation", ACTIVATIONS.getOrDefault(activation.name(), "relu"), "relu");
    lacks(
        !ACTIVATIONS.containsKey(activation.name()),
        activation.name().replace('_', ' ') + " (ReLU stands in)");
  }

  /** Notes something that scikit-learn cannot do, if the network asks for it. */
  public PythonNetwork lacks(boolean isAskedFor, String what) {
    if (isAskedFor) {
      lacking.add(what);
    }
    return this;
  }

  /** Sets a keyword of the estimator, which is left unsaid where it has its usual value. */
  public PythonNetwork with(String keyword, Object value, Object usual) {
    call = call.with(keyword, value, usual);
    return this;
  }

  /** Trains with the solver of that name, as long and as fast as a regimen says. */
  public PythonNetwork trained(Enum<?> solver, double momentum, Regimen regimen) {
    String name = solver.name().toLowerCase(Locale.ROOT);
    lacks(name.equals("adamw"), "AdamW's weight decay");
    with("solver", name.replace("adamw", "adam"), "adam");
    with("max_iter", regimen.maxIterations(), 200).with("tol", regimen.tolerance(), 1e-4);
    if (name.equals("lbfgs")) {
      return lacks(regimen.earlyStopping(), "early stopping under L-BFGS");
    }
    heldBackShare = regimen.heldBackShare();
    boolean runsToTheEnd = regimen.tolerance() == 0 && !regimen.earlyStopping();
    return with("momentum", name.equals("sgd") ? momentum : 0.9, 0.9)
        .with(
            "batch_size",
            regimen.batchSize() == 0 ? Code.of("len(train)") : regimen.batchSize(),
            200)
        .with("learning_rate_init", regimen.learningRate(), 0.001)
        .with("early_stopping", regimen.earlyStopping(), false)
        .with("validation_fraction", regimen.earlyStopping() ? regimen.holdBack() : 0.1, 0.1)
        .with("n_iter_no_change", runsToTheEnd ? regimen.maxIterations() : regimen.patience(), 10)
        .lacks(regimen.schedule() != Schedule.CONSTANT, "a schedule for the learning rate")
        .lacks(
            regimen.earlyStopping(),
            "early stopping by the loss or on the validation part (it goes by the score of held-back rows)");
  }

  /** The estimator. The user hears how it differs. */
  public Call estimator(PythonNode node) {
    if (heldBackShare > 0 && !canHoldBack(node)) {
      with("early_stopping", false, false).lacks(true, "early stopping, for lack of rows");
    }
    node.differs(
        "The network starts from other random weights."
            + (lacking.isEmpty()
                ? ""
                : " scikit-learn's MLP goes without " + String.join("; ", lacking) + "."));
    return call.seeded();
  }

  /**
   * scikit-learn refuses to hold back a lone row, and to part two classes of which one has a lone
   * row.
   */
  private boolean canHoldBack(PythonNode node) {
    ColumnName label = node.schema().find(Role.LABEL).orElseThrow().reference();
    Table rows = PythonLearner.training(node).filledIn(label);
    if (task == Task.CLASSES) {
      Collection<Long> sizes = rows.counts(label).values();
      if (sizes.size() == 2 && Collections.min(sizes) < SAFE_ROWS) {
        return false;
      }
    }
    return heldBackShare * (double) rows.rowCount() >= SAFE_ROWS;
  }
}
