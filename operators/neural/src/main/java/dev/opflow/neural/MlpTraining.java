package dev.opflow.neural;

import dev.opflow.api.Fitting;
import dev.opflow.api.model.Training;
import dev.opflow.learning.encoding.Encoding;
import dev.opflow.learning.report.Anatomy;
import dev.opflow.learning.report.ModelInformation;
import dev.opflow.learning.training.Calibration;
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
import dev.opflow.neural.network.Workload;
import dev.opflow.neural.solver.Adam;
import dev.opflow.neural.solver.Descent;
import dev.opflow.neural.solver.Lbfgs;
import dev.opflow.neural.solver.Momentum;
import dev.opflow.neural.solver.Rule;
import dev.opflow.neural.solver.TrainableNetwork;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;

/** One fit of an MLP, from raw rows to the model and its views. */
final class MlpTraining {
  private final Design design;
  private final Regimen regimen;
  private final Goal goal;
  private final Training training;
  private final Fitting fitting;
  private final SplittableRandom random;

  /** One of the networks, with what it learns from. */
  private record Member(Examples examples, Fold fold, TrainableNetwork network) {
    Parameters parameters() {
      return network.backpropagation().parameters();
    }
  }

  MlpTraining(MlpSettings settings, Goal goal, Training training, Fitting fitting) {
    this.goal = goal;
    this.training = training;
    this.fitting = fitting;
    design = Design.of(settings, training.rows().rowCount() + training.addedRows().rowCount());
    regimen = design.regimen();
    random = new SplittableRandom(fitting.seed());
  }

  Ensemble run() {
    List<Encoding> encodings = encodings();
    List<Member> members = members(encodings);
    History history = train(members);
    List<Perceptron> trained =
        members.stream().map(member -> Perceptron.of(member.parameters())).toList();
    if (!fitting.isTrial()) {
      long parameters =
          members.stream()
              .mapToLong(member -> member.parameters().architecture().parameters())
              .sum();
      Anatomy anatomy =
          Dissection.of(
              members.getFirst().network().backpropagation(),
              trained,
              encodings.getFirst(),
              parameters);
      ModelInformation.present(anatomy, history, regimen, training.signature().task(), fitting);
    }
    double share = (goal.calibrates() ? calibration(members, trained) : 1) / members.size();
    return new Ensemble(teams(encodings, trained), share, goal.target());
  }

  /**
   * Under the auto preset, the networks take turns to see numbers as they are, which suits smooth
   * relations, and in bins, which suits steps. Their mean is better than either kind alone.
   */
  private List<Encoding> encodings() {
    if (!design.isAuto()) {
      return List.of(Encoding.standard(training, fitting));
    }
    Encoding binned =
        Encoding.binned(training, fitting, Defaults.bins(training.signature().features()));
    return design.networks() == 1
        ? List.of(binned)
        : List.of(binned.withoutBins(training, fitting.workers()), binned);
  }

  private List<Member> members(List<Encoding> encodings) {
    encodings.forEach(
        encoding -> design.check(design.architecture(encoding.width(), goal.target().outputs())));
    List<Examples> examples =
        encodings.stream()
            .map(
                encoding ->
                    Examples.of(
                        training, encoding, goal.target(), goal.classWeights(), fitting.workers()))
            .toList();
    List<Member> members = new ArrayList<>();
    for (Fold fold : Fold.of(examples.getFirst(), regimen, design.networks(), random.nextLong())) {
      Examples own = examples.get(members.size() % examples.size());
      Architecture architecture =
          design.architecture(own.inputs().width(), goal.target().outputs());
      Workload workload =
          new Workload(
              regimen.batchRows(fold.fit().length),
              own.inputs().activeInputs(),
              design.networks() == 1);
      members.add(new Member(own, fold, network(architecture, workload)));
    }
    return members;
  }

  private TrainableNetwork network(Architecture architecture, Workload workload) {
    Parameters parameters = new Parameters(architecture);
    int layers = architecture.layers().size();
    // An output layer of zeros starts every prediction in the middle.
    parameters.draw(design.isAuto() ? layers - 1 : layers, design.initialisation(), random);

    Backpropagation backpropagation =
        new Backpropagation(parameters, goal.loss(), workload, fitting.workers());
    return switch (design.solver()) {
      case LBFGS -> new Lbfgs(backpropagation, regimen.tolerance());
      case SGD ->
          descent(
              backpropagation, new Momentum(parameters, design.stated().constants().momentum()));
      case ADAM, ADAMW -> descent(backpropagation, new Adam(parameters, design.adam(architecture)));
    };
  }

  private Descent descent(Backpropagation backpropagation, Rule rule) {
    return new Descent(backpropagation, rule, design.descent(), random.nextLong());
  }

  /** Several networks each take a thread. A lone one shares out the work of each step. */
  private History train(List<Member> members) {
    List<Pupil> pupils = new ArrayList<>();
    for (Member member : members) {
      pupils.add(
          new Pupil(
              member.network(),
              member.examples(),
              member.fold(),
              regimen,
              random.nextLong(),
              fitting));
    }
    Trainer trainer = new Trainer(pupils, regimen.maxIterations(), fitting);
    if (members.size() == 1) {
      members.getFirst().network().backpropagation().crew().repeat(trainer::advance);
    }
    return trainer.finish();
  }

  private static double calibration(List<Member> members, List<Perceptron> trained) {
    Calibration calibration = new Calibration();
    for (int index = 0; index < members.size(); index++) {
      Member member = members.get(index);
      calibration.add(member.examples(), member.fold(), trained.get(index)::outputs);
    }
    return calibration.factor();
  }

  private static List<Ensemble.Team> teams(List<Encoding> encodings, List<Perceptron> trained) {
    List<Ensemble.Team> teams = new ArrayList<>();
    for (Encoding encoding : encodings) {
      IntStream turns =
          IntStream.iterate(
              teams.size(), index -> index < trained.size(), index -> index + encodings.size());
      teams.add(new Ensemble.Team(encoding, turns.mapToObj(trained::get).toList()));
    }
    return List.copyOf(teams);
  }
}
