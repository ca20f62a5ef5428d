package dev.opflow.neural;

import dev.opflow.api.Planning;
import dev.opflow.api.Port;
import dev.opflow.api.ProblemException;
import dev.opflow.api.Suggestion;
import dev.opflow.api.view.Wording;
import dev.opflow.learning.training.Regimen;
import dev.opflow.neural.network.Activation;
import dev.opflow.neural.network.Architecture;
import dev.opflow.neural.network.Initialisation;
import dev.opflow.neural.network.Tensor;
import dev.opflow.neural.solver.Adam;
import dev.opflow.neural.solver.Descent;
import java.util.List;
import java.util.Map;

/** The stated settings, with the preset's values for the others. */
record Design(MlpSettings stated, Defaults defaults) {
  private static final int MAX_HIDDEN_LAYERS = 50;
  private static final long MAX_PARAMETERS = 20_000_000;

  /** Under the auto preset, the weight of each step in the moving average of the weights. */
  private static final double AVERAGING = 0.03;

  /** Planning knows no rows, and infers only what does not depend on them. */
  static final int ANY_ROWS = 1_000;

  static Design of(MlpSettings stated, long rows) {
    return new Design(stated, Defaults.of(stated.preset(), rows));
  }

  /**
   * Tells the form what the open settings come to, and refuses those that contradict each other.
   */
  static void plan(MlpSettings stated, Planning planning) {
    Design design = of(stated, ANY_ROWS);
    int inputs = planning.input(Port.TABLE).features().size();
    design.infer(planning, inputs);
    design.check(design.architecture(Math.max(1, inputs), 1));
  }

  boolean isAuto() {
    return stated.preset() == Preset.AUTO;
  }

  Solver solver() {
    return stated.solver().orElse(defaults.solver());
  }

  int networks() {
    return stated.networks().orElse(defaults.networks());
  }

  Initialisation initialisation() {
    return stated.initialisation().orElse(defaults.initialisation());
  }

  Regimen regimen() {
    Regimen regimen = stated.regimen().over(defaults.regimen());
    return solver() == Solver.LBFGS ? regimen.forLineSearch() : regimen;
  }

  Architecture architecture(int inputs, int outputs) {
    double dropout = solver() == Solver.LBFGS ? 0 : defaults.dropout();
    List<Architecture.Layer> layers =
        stated.layers().layers(hidden(), outputs, dropout, defaults.l2());
    return new Architecture(inputs, isAuto(), layers, activation());
  }

  Adam.Options adam(Architecture architecture) {
    SolverSettings constants = stated.constants();
    return new Adam.Options(
        constants.beta1(),
        constants.beta2().orElse(defaults.beta2()),
        constants.epsilon(),
        solver() == Solver.ADAMW ? constants.weightDecay().orElse(defaults.weightDecay()) : 0,
        isAuto() ? tensor -> pace(tensor, architecture) : _ -> 1);
  }

  Descent.Options descent() {
    return new Descent.Options(stated.constants().clipNorm(), isAuto(), isAuto() ? AVERAGING : 0);
  }

  /** Refuses a network that cannot be trained. */
  void check(Architecture architecture) {
    if (hidden().size() > MAX_HIDDEN_LAYERS) {
      throw new ProblemException(
          "hidden",
          "A network may have at most %d hidden layers, not %d."
              .formatted(MAX_HIDDEN_LAYERS, hidden().size()));
    }
    long parameters = architecture.parameters() * networks();
    if (parameters > MAX_PARAMETERS) {
      throw new ProblemException(
          "hidden",
          "The model would have %s, and the limit is %s. Use narrower layers, fewer networks or fewer categories."
              .formatted(
                  Wording.count(parameters, "parameter"),
                  Wording.count(MAX_PARAMETERS, "parameter")));
    }
    if (solver() == Solver.LBFGS
        && architecture.layers().stream().anyMatch(layer -> layer.dropout() > 0)) {
      throw new ProblemException(
          "dropout",
          "L-BFGS cannot train with dropout, which changes the loss from one look to the next. Use another solver, or L2 instead.",
          new Suggestion("Turn dropout off", Map.of("dropout", 0)));
    }
    if (architecture.normalises() && regimen().batchSize() == 1) {
      throw new ProblemException(
          "batchSize",
          "Batch normalisation compares the rows of a batch, so it needs a batch size of more than 1.",
          new Suggestion("Use batches of 32 rows", Map.of("batchSize", 32)));
    }
  }

  private List<Integer> hidden() {
    return stated.hidden().orElse(defaults.hidden());
  }

  Activation activation() {
    return stated.activation().orElse(defaults.activation());
  }

  /**
   * Adam moves every weight about equally far, so a unit with more inputs needs smaller steps. The
   * stated rate is that of a unit with 100.
   */
  private static double pace(Tensor tensor, Architecture architecture) {
    return switch (tensor.kind()) {
      case WEIGHTS -> Math.sqrt(100.0 / Math.max(16, architecture.inputsOf(tensor.layer())));
      case INPUT_SCALES -> 30;
      default -> 1;
    };
  }

  private void infer(Planning planning, int inputs) {
    planning.inferred("hidden", defaults.hidden());
    planning.inferred("activation", defaults.activation());
    planning.inferred("solver", defaults.solver());
    planning.inferred("initialisation", defaults.initialisation());
    planning.inferred("networks", defaults.networks());
    planning.inferred("dropout", List.of(defaults.dropout()));
    planning.inferred("batchNorm", List.of(false));
    planning.inferred("l1", List.of(0));
    planning.inferred("l2", List.of(defaults.l2()));
    planning.inferred("beta2", defaults.beta2());
    planning.inferred("weightDecay", defaults.weightDecay());
    planning.inferred("network", Map.of("inputs", inputs, "members", networks()));
    if (isAuto()) {
      defaults.regimen().infer(planning, "maxIterations", "batchSize", "patience");
    } else {
      defaults.regimen().infer(planning);
    }
  }
}
