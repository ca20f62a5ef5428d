package dev.opflow.evaluate.tuning;

import dev.opflow.evaluate.Metric;
import dev.opflow.prepare.fitting.Moments;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/**
 * One trial of a search, as it is reported.
 *
 * @param trial its number, from 1
 * @param score the mean over the folds; NaN until it is known, or if the trial failed
 * @param share how much of a full training it got
 */
record Attempt(
    int trial,
    Map<String, Object> settings,
    double score,
    double deviation,
    List<Double> folds,
    double share,
    Optional<String> failure) {
  /** These combinations, not yet tried. */
  static List<Attempt> numbered(List<Map<String, Object>> combinations) {
    return IntStream.range(0, combinations.size())
        .mapToObj(
            index ->
                new Attempt(
                    index + 1,
                    combinations.get(index),
                    Double.NaN,
                    Double.NaN,
                    List.of(),
                    0,
                    Optional.empty()))
        .toList();
  }

  /** The best first. A fuller training counts for more than any score of a shorter one. */
  static Comparator<Attempt> ranking(Metric metric) {
    return Comparator.comparingDouble((Attempt attempt) -> -attempt.share())
        .thenComparingDouble(attempt -> metric.asLoss(attempt.score()))
        .thenComparingInt(Attempt::trial);
  }

  /** Folds in which the metric is undefined are left out. */
  Attempt scored(double[] scores, double newShare, Metric metric) {
    Moments moments = Moments.of(scores);
    if (moments.count() == 0 || DoubleStream.of(scores).anyMatch(Double::isInfinite)) {
      return failed("%s is undefined for its predictions.".formatted(metric.title()), newShare);
    }
    List<Double> each = DoubleStream.of(scores).boxed().toList();
    return new Attempt(
        trial, settings, moments.mean(), moments.deviation(), each, newShare, Optional.empty());
  }

  Attempt failed(String message, double newShare) {
    return new Attempt(
        trial, settings, Double.NaN, Double.NaN, List.of(), newShare, Optional.of(message));
  }

  boolean succeeded() {
    return failure.isEmpty();
  }
}
