package dev.opflow.neural;

import dev.opflow.api.Fitting;
import dev.opflow.api.cluster.Cluster;
import dev.opflow.api.cluster.Spread;
import dev.opflow.api.model.Training;
import dev.opflow.learning.encoding.EncodedRows;
import dev.opflow.learning.encoding.Encoding;
import dev.opflow.learning.report.Anatomy;
import dev.opflow.learning.report.ModelInformation;
import dev.opflow.learning.training.Course;
import dev.opflow.learning.training.Fold;
import dev.opflow.learning.training.History;
import dev.opflow.learning.training.LocalCourse;
import dev.opflow.learning.training.OneTask;
import dev.opflow.learning.training.Regimen;
import dev.opflow.learning.training.Shard;
import dev.opflow.learning.training.Sharding;
import dev.opflow.learning.training.Trainer;
import dev.opflow.neural.network.Backpropagation;
import dev.opflow.neural.network.Parameters;
import dev.opflow.neural.network.Perceptron;
import dev.opflow.neural.network.Workload;
import dev.opflow.neural.solver.TrainableNetwork;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;

/** One fit of an MLP, from raw rows to the model and its views. */
final class MlpTraining {
  private final Design design;
  private final Regimen regimen;
  private final Goal goal;
  private final Builder builder;
  private final Training training;
  private final Fitting fitting;
  private final SplittableRandom random;

  /** Networks that have learned, and the way to the factor that calibrates them. */
  private record Trained(
      List<? extends TrainableNetwork> networks,
      History history,
      ToDoubleFunction<List<Perceptron>> calibration) {}

  MlpTraining(MlpSettings settings, Goal goal, Training training, Fitting fitting) {
    this.goal = goal;
    this.training = training;
    this.fitting = fitting;
    design = Design.of(settings, rowCount(training));
    regimen = design.regimen();
    builder = new Builder(design, goal);
    random = new SplittableRandom(fitting.seed());
  }

  Ensemble run() {
    Optional<Cluster> cluster = fitting.cluster();
    Placement placement = new Placement(design, rowCount(training));
    int features = training.signature().features().size();
    if (cluster.isPresent()
        && placement.isOneTask(features, goal.target().outputs(), partitions())) {
      return inOneTask(design.stated(), goal);
    }
    List<Encoding> encodings = encodings();
    encodings.forEach(encoding -> design.check(builder.architecture(encoding.width())));
    Sharding sharding =
        new Sharding(encodings, goal.target(), goal.classWeights(), regimen, design.networks());
    Trained trained =
        cluster.isPresent()
            ? trainOnCluster(sharding, placement.shards(cluster.get().slots(), features))
            : trainHere(sharding);
    return model(trained, encodings);
  }

  private static long rowCount(Training training) {
    return training.rows().rowCount() + training.addedRows().rowCount();
  }

  private int partitions() {
    return training.rows().spread().map(Spread::size).orElse(1);
  }

  private Ensemble inOneTask(MlpSettings settings, Goal sameGoal) {
    return OneTask.run(
        training,
        fitting,
        (rows, there) -> {
          WarmUp.start(settings, rows.signature().task());
          return new MlpTraining(settings, sameGoal, rows, there).run();
        });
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

  /** Several networks each take a thread. A lone one shares out the work of each step. */
  private Trained trainHere(Sharding sharding) {
    Shard rows = sharding.whole(training, random.nextLong(), fitting.workers());
    List<TrainableNetwork> networks = new ArrayList<>();
    for (Fold fold : rows.folds()) {
      EncodedRows inputs = rows.examples(networks.size()).inputs();
      Workload workload =
          new Workload(
              regimen.batchRows(fold.fit().length), inputs.activeInputs(), design.networks() == 1);
      Parameters parameters = builder.draw(inputs.width(), random);
      networks.add(
          builder.network(
              new Backpropagation(parameters, goal.loss(), workload, fitting.workers()), random));
    }
    Trainer trainer = trainer(new LocalCourse(networks, rows, regimen, random, fitting));
    if (networks.size() == 1) {
      networks.getFirst().backpropagation().crew().repeat(trainer::advance);
    }
    return new Trained(
        networks,
        trainer.finish(),
        trained -> rows.calibration(index -> trained.get(index)::outputs, 1).factor());
  }

  private Trained trainOnCluster(Sharding sharding, int count) {
    Shards shards = new Shards(sharding.dealt(training, count, random.nextLong()));
    List<Encoding> encodings = sharding.encodings();
    List<Parameters> first =
        IntStream.range(0, design.networks())
            .mapToObj(
                index -> builder.draw(encodings.get(index % encodings.size()).width(), random))
            .toList();
    if (design.solver() == Solver.LBFGS) {
      Summing course = new Summing(builder, shards, first, fitting.workers());
      return new Trained(course.networks(), trainer(course).finish(), shards::calibration);
    }
    Averaging course = new Averaging(builder, shards, first, random, fitting);
    return new Trained(course.networks(), trainer(course).finish(), shards::calibration);
  }

  private Trainer trainer(Course course) {
    return new Trainer(course, training.signature().task(), regimen, fitting);
  }

  private Ensemble model(Trained trained, List<Encoding> encodings) {
    List<Parameters> learned =
        trained.networks().stream().map(network -> network.backpropagation().parameters()).toList();
    List<Perceptron> networks = learned.stream().map(Perceptron::of).toList();
    if (!fitting.isTrial()) {
      long parameters = learned.stream().mapToLong(one -> one.architecture().parameters()).sum();
      Anatomy anatomy =
          Dissection.of(
              trained.networks().getFirst().backpropagation(),
              networks,
              encodings.getFirst(),
              parameters);
      ModelInformation.present(
          anatomy, trained.history(), regimen, training.signature().task(), fitting);
    }
    double factor = goal.calibrates() ? trained.calibration().applyAsDouble(networks) : 1;
    return new Ensemble(teams(encodings, networks), factor / networks.size(), goal.target());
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
