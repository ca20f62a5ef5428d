package dev.opflow.neural;

import dev.opflow.api.Fitting;
import dev.opflow.api.model.Training;
import dev.opflow.learning.encoding.Encoding;
import dev.opflow.learning.report.Anatomy;
import dev.opflow.learning.report.ModelInformation;
import dev.opflow.learning.training.Examples;
import dev.opflow.learning.training.Fold;
import dev.opflow.learning.training.History;
import dev.opflow.learning.training.Pupil;
import dev.opflow.learning.training.Regimen;
import dev.opflow.learning.training.Trainer;
import dev.opflow.neural.network.Architecture;
import dev.opflow.neural.network.Backpropagation;
import dev.opflow.neural.network.Parameters;
import dev.opflow.neural.network.Perceptron;
import dev.opflow.neural.solver.Adam;
import dev.opflow.neural.solver.Descent;
import dev.opflow.neural.solver.Lbfgs;
import dev.opflow.neural.solver.Momentum;
import dev.opflow.neural.solver.Rule;
import dev.opflow.neural.solver.TrainableNetwork;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;

/** One fit of an MLP, from raw rows to the model and its views. */
final class MlpTraining {
  private static final int BINS = 12;
  private static final double AVERAGING = 0.03;

  private final Design design;
  private final Regimen regimen;
  private final Goal goal;
  private final Training training;
  private final Fitting fitting;
  private final SplittableRandom random;

  MlpTraining(MlpSettings settings, Goal goal, Training training, Fitting fitting) {
    this.goal = goal;
    this.training = training;
    this.fitting = fitting;
    design = Design.of(settings, training.rows().rowCount() + training.addedRows().rowCount());
    regimen = design.regimen();
    random = new SplittableRandom(fitting.seed());
  }

  Ensemble run() {
    Encoding encoding =
        design.isAuto()
            ? Encoding.binned(training, fitting, BINS)
            : Encoding.standard(training, fitting);
    Architecture architecture = design.architecture(encoding.width(), goal.target().outputs());
    design.check(architecture);
    Examples examples =
        Examples.of(training, encoding, goal.target(), goal.classWeights(), fitting.workers());
    List<TrainableNetwork> networks = new ArrayList<>();
    List<Pupil> pupils = new ArrayList<>();
    for (Fold fold : Fold.of(examples, regimen, design.networks(), random.nextLong())) {
      networks.add(network(architecture, regimen.batchRows(fold.fit().length)));
      pupils.add(
          new Pupil(networks.getLast(), examples, fold, regimen, random.nextLong(), fitting));
    }
    Trainer trainer = new Trainer(pupils, regimen.maxIterations(), fitting);
    if (networks.size() == 1) {
      networks.getFirst().backpropagation().crew().repeat(trainer::advance);
    }
    History history = trainer.finish();
    List<Perceptron> trained =
        networks.stream()
            .map(network -> Perceptron.of(network.backpropagation().parameters()))
            .toList();
    if (!fitting.isTrial()) {
      Anatomy anatomy = Dissection.of(networks.getFirst().backpropagation(), trained, encoding);
      ModelInformation.present(anatomy, history, regimen, training.signature().task(), fitting);
    }
    return new Ensemble(encoding, trained, goal.target());
  }

  private TrainableNetwork network(Architecture architecture, int batchRows) {
    Parameters parameters = new Parameters(architecture);
    int layers = architecture.layers().size();
    // An output layer of zeros starts every prediction at the mean.
    parameters.draw(design.isAuto() ? layers - 1 : layers, design.initialisation(), random);
    Backpropagation backpropagation =
        new Backpropagation(parameters, goal.loss(), batchRows, fitting.workers());
    SolverSettings constants = design.stated().constants();
    return switch (design.solver()) {
      case LBFGS -> new Lbfgs(backpropagation, regimen.tolerance());
      case SGD -> descent(backpropagation, new Momentum(parameters, constants.momentum()));
      case ADAM, ADAMW -> descent(backpropagation, new Adam(parameters, design.adam(architecture)));
    };
  }

  private Descent descent(Backpropagation backpropagation, Rule rule) {
    double maxNorm = design.stated().constants().clipNorm();
    Descent.Options options =
        new Descent.Options(maxNorm, design.isAuto(), design.isAuto() ? AVERAGING : 0);
    return new Descent(backpropagation, rule, options, random.nextLong());
  }
}
