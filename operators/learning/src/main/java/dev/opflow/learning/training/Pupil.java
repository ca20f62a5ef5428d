package dev.opflow.learning.training;

import dev.opflow.api.Fitting;
import dev.opflow.api.ProblemException;
import dev.opflow.api.Suggestion;
import dev.opflow.api.table.Spelling;
import java.util.Arrays;
import java.util.Map;
import java.util.Optional;
import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;

/** The training of one network: its rows, its learning rate, and its best epoch so far. */
public final class Pupil {
  private static final int SCORING_BATCH = 4_096;

  /** The training rows on which the first and the last weights are compared. */
  private static final int PROBE_ROWS = 128;

  /** A network that ends this many times worse than it began has diverged. */
  private static final double DIVERGED = 20;

  private static final int SMALL_EXAM = 100;

  private static final double PLATEAU_FACTOR = 0.5;
  private static final int MAX_PLATEAU_EPOCHS = 10;

  private final Network network;
  private final Regimen regimen;
  private final Fitting fitting;
  private final boolean hasClasses;
  private final boolean hasSmallExam;
  private final SplittableRandom random;
  private final int[] order;
  private final int stepsPerEpoch;
  private final Clock clock = new Clock();
  private final Batches lessons;
  private final Batches probe;
  private final Optional<Batches> exam;
  private final Patience sinceBest = new Patience(0);
  private final Patience sinceProgress;
  private final Patience sincePlateau;
  private double firstLoss;
  private double plateauFactor = 1;
  private int bestIteration;
  private Epoch latest = new Epoch(0, Score.NONE, Score.NONE, 0);
  private @Nullable Ending ending;

  /** A network that is about to learn a fold of the examples. */
  public Pupil(
      Network network, Examples examples, Fold fold, Regimen regimen, long seed, Fitting fitting) {
    this.network = network;
    this.regimen = regimen;
    this.fitting = fitting;
    hasClasses = examples.hasClasses();
    hasSmallExam =
        regimen.earlyStopping() && fold.check().length > 0 && fold.check().length < SMALL_EXAM;
    random = new SplittableRandom(seed);
    order = fold.fit().clone();
    int batchRows = regimen.batchRows(order.length);
    stepsPerEpoch = Math.ceilDiv(order.length, batchRows);
    lessons = new Batches(examples, order, batchRows, clock);
    int[] probed = Arrays.copyOf(order, Math.min(order.length, PROBE_ROWS));
    probe = new Batches(examples, probed, PROBE_ROWS, Batches.Pace.STILL);
    exam =
        Optional.of(fold.check())
            .filter(rows -> rows.length > 0)
            .map(rows -> new Batches(examples, rows, SCORING_BATCH, Batches.Pace.STILL));
    sinceProgress = new Patience(regimen.tolerance());
    sincePlateau = new Patience(regimen.tolerance());
  }

  /** Learns one epoch, unless the training is over. */
  void advance() {
    if (ending == null) {
      learn();
      conclude(monitored());
    }
  }

  /** Learns one epoch, which must then be concluded. */
  void learn() {
    if (latest.iteration() == 0) {
      firstLoss = score(probe).loss();
    } else if (stepsPerEpoch > 1) {
      Fold.shuffle(order, random);
    }
    network.learn(lessons.rewind());
    Score running = lessons.score();
    double penalty = network.penalty((double) order.length / stepsPerEpoch);
    Score training = new Score(running.loss() + penalty, running.quality());
    if (!Double.isFinite(training.loss())) {
      throw divergence();
    }
    Score validation = exam.map(this::score).orElse(Score.NONE);
    latest = new Epoch(latest.iteration() + 1, training, validation, clock.rate());
  }

  /** Decides by that figure whether the latest epoch is the best so far, and whether to go on. */
  void conclude(double figure) {
    ending = judge(figure);
  }

  /** Whether rows judge the epochs, but so few that luck would choose among them. */
  boolean hasSmallExam() {
    return hasSmallExam;
  }

  /** Leaves the network with the weights that become the model. */
  void finish() {
    if (bestIteration == 0 || (ending != Ending.ASKED && !stopsEarly())) {
      network.keep();
      bestIteration = latest.iteration();
    }
    network.restore();
    if (!regimen.searchesLines() && !(score(probe).loss() <= DIVERGED * Math.max(1, firstLoss))) {
      throw divergence();
    }
  }

  Epoch latest() {
    return latest;
  }

  int bestIteration() {
    return bestIteration;
  }

  Optional<Ending> ending() {
    return Optional.ofNullable(ending);
  }

  private @Nullable Ending judge(double figure) {
    int waited = sinceBest.observe(figure);
    if (waited == 0) {
      network.keep();
      bestIteration = latest.iteration();
    }
    if (regimen.schedule() == Schedule.PLATEAU) {
      slowDownOnPlateau();
    }
    int stalled = sinceProgress.observe(latest.training().loss());
    if (fitting.shouldWrapUp()) {
      return Ending.ASKED;
    }
    if (stopsEarly() && waited >= regimen.patience()) {
      return Ending.EARLY;
    }
    boolean hasStalled = !stopsEarly() && regimen.tolerance() > 0 && stalled > regimen.patience();
    if (regimen.searchesLines() ? network.hasConverged() : hasStalled) {
      return Ending.CONVERGED;
    }
    return latest.iteration() == regimen.maxIterations() ? Ending.LIMIT : null;
  }

  private boolean stopsEarly() {
    return regimen.earlyStopping() && exam.isPresent();
  }

  /** The latest epoch's figure, of which less is better. */
  double monitored() {
    if (exam.isEmpty()) {
      return latest.training().loss();
    }
    Score score = latest.validation();
    if (regimen.monitor() == Monitor.LOSS) {
      return score.loss();
    }
    // Many epochs get the same rows right, so the loss breaks ties.
    return hasClasses ? 1 - score.quality() + 1e-9 * score.loss() : score.quality();
  }

  /** The rate gets two chances to help before patience runs out. */
  private void slowDownOnPlateau() {
    double loss = (exam.isPresent() ? latest.validation() : latest.training()).loss();
    if (sincePlateau.observe(loss) >= Math.clamp(regimen.patience() / 3, 1, MAX_PLATEAU_EPOCHS)) {
      plateauFactor *= PLATEAU_FACTOR;
      sincePlateau.startOver();
    }
  }

  private Score score(Batches batches) {
    network.score(batches.rewind());
    return batches.score();
  }

  private ProblemException divergence() {
    double lower = Math.min(regimen.learningRate() / 10, 0.01);
    return new ProblemException(
        "learningRate",
        "Training diverged: the loss grew instead of falling. The learning rate of %s is too large for this network. Try %s."
            .formatted(Spelling.of(regimen.learningRate()), Spelling.of(lower)),
        new Suggestion("Lower the learning rate", Map.of("learningRate", lower)));
  }

  /** Counts the steps, and lets the user in between them. */
  private final class Clock implements Batches.Pace {
    private long steps;

    @Override
    public boolean step() {
      fitting.workers().checkCancelled();
      if (lessons.covered() > 0 && fitting.shouldWrapUp()) {
        return false;
      }
      steps++;
      return true;
    }

    @Override
    public double rate() {
      return regimen.learningRate() * plateauFactor * regimen.schedule().factor(progress());
    }

    @Override
    public double progress() {
      return (steps - 0.5) / ((double) stepsPerEpoch * regimen.maxIterations());
    }
  }
}
