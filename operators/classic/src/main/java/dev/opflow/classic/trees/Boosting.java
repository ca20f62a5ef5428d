package dev.opflow.classic.trees;

import dev.opflow.api.Fitting;
import dev.opflow.api.ProblemException;
import dev.opflow.api.settings.Advanced;
import dev.opflow.api.settings.Default;
import dev.opflow.api.settings.Help;
import dev.opflow.api.settings.Label;
import dev.opflow.api.settings.Range;
import dev.opflow.api.settings.ShownWhen;
import dev.opflow.api.view.Chart;
import dev.opflow.classic.inputs.Sample;
import dev.opflow.learning.report.Figures;
import dev.opflow.learning.training.Fold;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;

/** The settings of gradient boosting, and its training. */
public record Boosting(
    @Help("The most rounds; each adds one tree, or one for each of three or more classes")
        @Default("1000")
        @Range(min = 1, max = 100_000)
        int maxIterations,
    @Help("How much of each tree counts; smaller values need more rounds")
        @Default("0.1")
        @Range(above = 0, max = 1)
        double learningRate,
    @Help("Larger trees catch more complex patterns") @Default("31") @Range(min = 2, max = 1_024)
        int maxLeaves,
    @Help("The fewest rows in a leaf; leave empty to go by the size of the table") @Range(min = 1)
        Optional<Integer> minLeafRows,
    @Help("Finds the best number of rounds on the validation part, or else on held-back rows")
        @Default("true")
        boolean earlyStopping,
    @Advanced
        @Help("Training ends this many rounds after the best one")
        @Default("30")
        @Range(min = 1)
        @ShownWhen(setting = "earlyStopping", is = "true")
        int patience,
    @Advanced
        @Help("The share of the columns that each split tries")
        @Default("0.5")
        @Range(above = 0, max = 1)
        double columnShare,
    @Advanced
        @Label("L2 penalty")
        @Help("Larger values draw the leaves towards 0")
        @Default("1")
        @Range(min = 0)
        double l2) {

  private static final double HELD_BACK_SHARE = 0.2;

  /** Where no rows can be spared to find the best number. */
  private static final int UNCHECKED_ROUNDS = 100;

  private static final int MAX_DEFAULT_LEAF_ROWS = 20;
  private static final int MIN_LEAVES_BY_DEFAULT = 20;

  /** Each row has a score and a probability for each class. */
  private static final long MAX_SCORES = 200_000_000;

  /** The figures for scripts. */
  record Report(int iterations, Map<String, Double> importance) {}

  TreeModel fit(Sample sample, Fitting fitting) {
    requireFewScores(sample);
    List<Fold> folds = earlyStopping ? sample.folds(HELD_BACK_SHARE, 1, fitting) : List.of();
    if (folds.isEmpty()) {
      int rounds = earlyStopping ? Math.min(UNCHECKED_ROUNDS, maxIterations) : maxIterations;
      return finish(onAllRows(sample, rounds, fitting), fitting);
    }
    Fold fold = folds.getFirst();
    Booster trial = new Booster(this, sample, fold.fit(), fitting);
    int best = stopEarly(trial, new HeldBackLoss(sample, fold.check(), trial.model()), fitting);
    if (!sample.isValidation(fold) && !fitting.shouldWrapUp()) {
      // The held-back rows have served, and the model is better for learning from them too.
      Booster whole = onAllRows(sample, best, fitting);
      if (whole.rounds() == best) {
        return finish(whole, fitting);
      }
    }
    trial.keepRounds(best);
    return finish(trial, fitting);
  }

  int leafRows(int rows) {
    return minLeafRows.orElse(Math.clamp(rows / MIN_LEAVES_BY_DEFAULT, 1, MAX_DEFAULT_LEAF_ROWS));
  }

  private Booster onAllRows(Sample sample, int rounds, Fitting fitting) {
    Booster booster = new Booster(this, sample, sample.fitRows(), fitting);
    do {
      booster.addRound();
      fitting.progress((double) booster.rounds() / rounds);
    } while (booster.rounds() < rounds && !fitting.shouldWrapUp());
    return booster;
  }

  private int stopEarly(Booster booster, HeldBackLoss heldBack, Fitting fitting) {
    List<Double> losses = new ArrayList<>();
    int best = 1;
    do {
      losses.add(heldBack.after(booster.addRound(), fitting.workers()));
      fitting.trace("Validation loss", losses.size(), losses.getLast());
      best = heldBack.improves(losses.getLast(), losses.get(best - 1)) ? losses.size() : best;
    } while (losses.size() < maxIterations
        && losses.size() - best < patience
        && !fitting.shouldWrapUp());
    fitting.show(lossChart(losses, best));
    return best;
  }

  private static Chart lossChart(List<Double> losses, int best) {
    Chart.Series curve =
        new Chart.Series(
            "Validation loss",
            Chart.Mark.LINE,
            IntStream.rangeClosed(1, losses.size()).asDoubleStream().toArray(),
            losses.stream().mapToDouble(Double::doubleValue).toArray());
    Chart.Series kept =
        new Chart.Series(
            "Best round",
            Chart.Mark.GUIDE,
            new double[] {best, best},
            new double[] {Collections.min(losses), Collections.max(losses)});
    return new Chart(
        "Loss on rows that it did not learn from",
        Chart.Axis.of("Round"),
        Chart.Axis.of("Loss"),
        List.of(curve, kept));
  }

  private static TreeModel finish(Booster booster, Fitting fitting) {
    TreeModel model = booster.model();
    Map<String, Double> importance = Importance.show(model.axes(), booster.gains(), fitting);
    fitting.show(
        Figures.of("Boosting")
            .with("Rounds", booster.rounds())
            .with("Trees", model.trees().size())
            .view());
    fitting.report(new Report(booster.rounds(), importance));
    return model;
  }

  private static void requireFewScores(Sample sample) {
    int rows = sample.cells().rowCount();
    if ((long) rows * sample.scoreCount() > MAX_SCORES) {
      throw new ProblemException(
          String.format(
              Locale.ROOT,
              "Boosting keeps a score for each row and class, at most %,d, and %,d rows with %,d classes are more. Use a random forest, or fewer rows.",
              MAX_SCORES,
              rows,
              sample.scoreCount()));
    }
  }
}
