package dev.opflow.learning.training;

import dev.opflow.api.Workers;
import dev.opflow.api.cluster.Spread;
import dev.opflow.api.model.Training;
import dev.opflow.learning.encoding.Encoding;
import dev.opflow.learning.encoding.Target;
import java.util.List;
import java.util.stream.IntStream;

/**
 * How the rows of a training are made ready for some networks.
 *
 * @param encodings which the networks take by turns
 */
public record Sharding(
    List<Encoding> encodings,
    Target target,
    ClassWeights classWeights,
    Regimen regimen,
    int networks) {

  /** What must be known of all shares before any is encoded. */
  private record Survey(Weighing weighing, boolean isValidated) {
    Survey plus(Survey other) {
      return new Survey(weighing.plus(other.weighing), isValidated || other.isValidated);
    }
  }

  /**
   * All rows, on this machine.
   *
   * @throws ProblemException if a row's weight or label is unusable
   */
  public Shard whole(Training training, long seed, Workers workers) {
    List<Examples> views =
        encodings.stream()
            .map(encoding -> Examples.of(training, encoding, target, classWeights, workers))
            .toList();
    return new Shard(views, Fold.of(views.getFirst(), regimen, networks, seed, workers));
  }

  /**
   * That many fair samples, which stay on the cluster. Weights are those of the whole, and each
   * shard holds back its own share of rows.
   *
   * @throws ProblemException if a row's weight or label is unusable
   */
  public Spread<Shard> dealt(Training training, int count, long seed) {
    Spread<Training> shares = training.dealt(count, seed);
    Survey survey =
        shares.gather((_, share) -> survey(share)).stream().reduce(Survey::plus).orElseThrow();
    survey.weighing().check(training.weight());
    Spread<Shard> shards = shares.map((index, share) -> encode(share, survey, ~seed + index));
    boolean hasSecrets =
        heldBackShare(survey) > 0 && survey.weighing().rows() > training.rows().rowCount();
    return hasSecrets ? Secrets.keep(shards) : shards;
  }

  private Survey survey(Training share) {
    Labels labels = Labels.of(share, target);
    boolean isValidated =
        IntStream.range(labels.fitCount(), labels.targets().length)
            .anyMatch(
                row ->
                    labels.rowWeights()[row] > 0
                        && (target instanceof Target.OfNumbers || labels.targets()[row] >= 0));
    return new Survey(labels.weighing(classWeights), isValidated);
  }

  private Shard encode(Training share, Survey survey, long seed) {
    Labels labels = Labels.of(share, target);
    List<Examples> views =
        encodings.stream()
            .map(
                encoding -> Examples.of(share, encoding, labels, survey.weighing(), Workers.SERIAL))
            .toList();
    return new Shard(
        views,
        Fold.withAllAddedRows(
            views.getFirst(), heldBackShare(survey), networks, seed, Workers.SERIAL));
  }

  private double heldBackShare(Survey survey) {
    return survey.isValidated() ? 0 : regimen.heldBackShare();
  }
}
