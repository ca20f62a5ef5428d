package dev.opflow.engine.history;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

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

  /** The last headline of the latest run that has one, and if possible ran the whole flow. */
  static String leadingMetric(List<RunEntry> latestFirst) {
    return latestFirst.stream()
        .filter(run -> !run.headlines().isEmpty())
        .min(Comparator.comparing(run -> run.state() != RunState.DONE || !run.targets().isEmpty()))
        .map(run -> run.headlines().getLast())
        .orElse(SECONDS);
  }

  /** Holds on to none of the entries, which together may not fit in memory. */
  static Trend of(Stream<RunEntry> latestFirst, String metric) {
    Findings found =
        latestFirst.collect(() -> new Findings(metric), Findings::add, Findings::addAll);
    found.names.add(SECONDS);
    return new Trend(List.copyOf(found.names), metric, List.copyOf(found.points.reversed()));
  }

  private static final class Findings {
    private final String metric;
    private final Set<String> names = new LinkedHashSet<>();
    private final List<TrendPoint> points = new ArrayList<>();

    Findings(String metric) {
      this.metric = metric;
    }

    void add(RunEntry run) {
      names.addAll(run.metrics().keySet());
      valueIn(run).ifPresent(value -> points.add(new TrendPoint(run.id(), run.created(), value)));
    }

    void addAll(Findings earlier) {
      names.addAll(earlier.names);
      points.addAll(earlier.points);
    }

    private Optional<Double> valueIn(RunEntry run) {
      return metric.equals(SECONDS)
          ? Optional.of(run.seconds()).filter(_ -> run.state() == RunState.DONE)
          : Optional.ofNullable(run.metrics().get(metric));
    }
  }
}
