package dev.opflow.engine.history;

import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * One metric across the runs of a flow.
 *
 * @param metrics every metric that any of the runs has, with those of the latest first
 * @param metric the one that the points are of
 * @param points one for each run that has the metric, with the earliest first
 */
public record Trend(List<String> metrics, String metric, List<TrendPoint> points) {
  /** A run's duration, as a metric. Unlike those of nodes, its name has no dot. */
  private static final String SECONDS = "seconds";

  /** A metric's value in one run. */
  public record TrendPoint(String run, String created, double value) {}

  static Trend of(List<RunEntry> latestFirst, Optional<String> wanted) {
    Set<String> names = new LinkedHashSet<>();
    latestFirst.forEach(run -> names.addAll(run.metrics().keySet()));
    names.add(SECONDS);
    String metric = wanted.orElseGet(() -> leadingMetric(latestFirst));
    List<TrendPoint> points =
        latestFirst.reversed().stream()
            .flatMap(
                run ->
                    valueIn(run, metric)
                        .map(value -> new TrendPoint(run.id(), run.created(), value))
                        .stream())
            .toList();
    return new Trend(List.copyOf(names), metric, points);
  }

  /** A run of the whole flow knows best which headline comes last. */
  private static String leadingMetric(List<RunEntry> latestFirst) {
    return latestFirst.stream()
        .filter(run -> !run.headlines().isEmpty())
        .min(Comparator.comparing(run -> run.state() != RunState.DONE || !run.targets().isEmpty()))
        .map(run -> run.headlines().getLast())
        .orElse(SECONDS);
  }

  private static Optional<Double> valueIn(RunEntry run, String metric) {
    return metric.equals(SECONDS)
        ? Optional.of(run.seconds()).filter(_ -> run.state() == RunState.DONE)
        : Optional.ofNullable(run.metrics().get(metric));
  }
}
