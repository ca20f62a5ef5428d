package dev.opflow.evaluate.tuning;

import dev.opflow.api.Fitting;
import dev.opflow.api.view.Trials;
import dev.opflow.evaluate.Metric;
import java.util.List;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;

/** The trials so far. It shows them while the search runs, and says when that must end. */
final class Board {
  private static final long NANOS_BETWEEN_VIEWS = 200_000_000;

  private final List<String> settings;
  private final Metric metric;
  private final double plannedWork;
  private final double seconds;
  private final Fitting fitting;
  private final long start = System.nanoTime();
  private final SortedMap<Integer, Attempt> attempts = new TreeMap<>();
  private double work;
  private long lastShown = start - NANOS_BETWEEN_VIEWS;
  private volatile boolean hasWinner;
  private volatile boolean isOver;
  private boolean ranOutOfTime;

  /**
   * An empty board.
   *
   * @param plannedWork in full trials
   * @param seconds the time budget, which may be infinite
   */
  Board(List<String> settings, Metric metric, double plannedWork, double seconds, Fitting fitting) {
    this.settings = settings;
    this.metric = metric;
    this.plannedWork = plannedWork;
    this.seconds = seconds;
    this.fitting = fitting;
  }

  synchronized void advance(double trials) {
    work += trials;
    fitting.progress(Math.max(work / plannedWork, elapsed() / seconds));
  }

  /** Notes how a trial ended, in place of what it reached in an earlier round. */
  synchronized void record(Attempt attempt) {
    if (isOver && !attempt.succeeded()) {
      return; // It may be the only one that has succeeded before.
    }
    attempts.put(attempt.trial(), attempt);
    hasWinner = attempt.succeeded() || (hasWinner && best().isPresent());
    // A view holds every trial, so a long search of quick trials sends only some of them.
    if (attempts.size() <= 100 || System.nanoTime() - lastShown >= NANOS_BETWEEN_VIEWS) {
      lastShown = System.nanoTime();
      fitting.showLive(view());
      best().ifPresent(best -> fitting.trace(metric.title(), work, best.score()));
    }
  }

  /**
   * Whether to give up all training. A search goes on until it has something to give. Learners ask
   * this in their inner loops, so it takes no lock until the end.
   */
  boolean isOver() {
    if (!isOver && hasWinner && (isLate() || fitting.shouldWrapUp())) {
      end();
    }
    return isOver;
  }

  synchronized boolean ranOutOfTime() {
    return ranOutOfTime;
  }

  synchronized List<Attempt> attempts() {
    return List.copyOf(attempts.values());
  }

  synchronized Optional<Attempt> best() {
    return attempts.values().stream().filter(Attempt::succeeded).min(Attempt.ranking(metric));
  }

  synchronized Trials view() {
    List<Trials.TrialRow> rows =
        attempts.values().stream()
            .map(
                attempt ->
                    new Trials.TrialRow(
                        attempt.trial(),
                        List.copyOf(attempt.settings().values()),
                        attempt.score(),
                        attempt.deviation(),
                        attempt.share(),
                        attempt.failure()))
            .toList();
    return new Trials(
        "Trials",
        metric.title(),
        metric.isHigherBetter(),
        settings,
        rows,
        best().map(Attempt::trial));
  }

  private synchronized void end() {
    if (!isOver) {
      isOver = hasWinner;
      ranOutOfTime = isOver && isLate();
    }
  }

  private boolean isLate() {
    return Double.isFinite(seconds) && elapsed() >= seconds;
  }

  private double elapsed() {
    return (System.nanoTime() - start) / 1e9;
  }
}
