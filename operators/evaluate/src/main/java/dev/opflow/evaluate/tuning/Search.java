package dev.opflow.evaluate.tuning;

import dev.opflow.api.ProblemException;
import dev.opflow.api.Workers;
import dev.opflow.api.cluster.Portable;
import dev.opflow.api.model.Recipe;
import dev.opflow.api.table.Texts;
import dev.opflow.evaluate.Metric;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;

/** Runs trials, every fold of each as a task of its own, and tells the board of each that ends. */
final class Search {
  private final Recipe recipe;
  private final Folds folds;
  private final Metric metric;
  private final Optional<String> positive;
  private final Board board;
  private final Workers workers;

  Search(
      Recipe recipe,
      Folds folds,
      Metric metric,
      Optional<String> positive,
      Board board,
      Workers workers) {
    this.recipe = recipe.until(board::isOver);
    this.folds = folds;
    this.metric = metric;
    this.positive = positive;
    this.board = board;
    this.workers = recipe.triers(workers);
  }

  /**
   * How much training the trials of one round get.
   *
   * @param share of a full training
   * @param shareOfRows of the training rows
   * @param settings those that limit the training
   */
  record Effort(double share, double shareOfRows, Map<String, Object> settings) {
    static final Effort FULL = new Effort(1, 1, Map.of());
  }

  /**
   * Tries these, and gives those that succeeded, the best first. Those that have not ended when
   * time is up are given up.
   */
  List<Attempt> run(List<Attempt> attempts, Effort effort) {
    if (board.isOver()) {
      return List.of();
    }
    List<Texts> parts =
        workers.map(
            IntStream.range(0, folds.count()).boxed().toList(),
            fold -> folds.parts(fold, effort.shareOfRows()));
    List<Running> running = attempts.stream().map(attempt -> new Running(attempt, effort)).toList();
    workers.forEach(
        running.size() * parts.size(),
        task -> {
          if (!board.isOver()) {
            int fold = task % parts.size();
            running.get(task / parts.size()).run(fold, parts.get(fold));
          }
        });
    return running.stream()
        .flatMap(trial -> trial.outcome().stream())
        .filter(Attempt::succeeded)
        .sorted(Attempt.ranking(metric))
        .toList();
  }

  private static Portable<Recipe.Remade, Double> judge(Metric metric, Optional<String> positive) {
    return remade -> {
      HeldOut rows = HeldOut.of(remade);
      return rows.judge(positive, remade.scored().workers()).score(metric, rows.answers());
    };
  }

  /** One trial, whose folds may be on several threads. */
  private final class Running {
    private final Attempt attempt;
    private final Effort effort;
    private final double[] scores = new double[folds.count()];

    /** By fold, so that the same failure is reported at any number of threads. */
    private final ConcurrentSkipListMap<Integer, String> failures = new ConcurrentSkipListMap<>();

    private final AtomicInteger ended = new AtomicInteger();

    Running(Attempt attempt, Effort effort) {
      this.attempt = attempt;
      this.effort = effort;
    }

    void run(int fold, Texts parts) {
      if (failures.lowerKey(fold) == null) {
        Map<String, Object> settings = new LinkedHashMap<>(attempt.settings());
        settings.putAll(effort.settings());
        try {
          scores[fold] = recipe.tryOut(parts, settings, judge(metric, positive));
        } catch (ProblemException problem) {
          failures.put(fold, problem.getMessage());
        } catch (CancellationException _) {
          workers.checkCancelled(); // Unless the whole run was stopped, the search is just over.
          return;
        }
      }
      board.advance(effort.share() / scores.length);
      if (ended.incrementAndGet() == scores.length) {
        board.record(outcome().orElseThrow());
      }
    }

    Optional<Attempt> outcome() {
      if (ended.get() < scores.length) {
        return Optional.empty();
      }
      return Optional.of(
          failures.isEmpty()
              ? attempt.scored(scores, effort.share(), metric)
              : attempt.failed(failures.firstEntry().getValue(), effort.share()));
    }
  }
}
