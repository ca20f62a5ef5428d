package dev.opflow.classic.trees;

import dev.opflow.api.Fitting;
import dev.opflow.api.Workers;
import dev.opflow.classic.inputs.Answers;
import dev.opflow.classic.inputs.Sample;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Queue;
import java.util.SplittableRandom;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** Adds trees round by round, each a Newton step on the log loss or the squared error so far. */
final class Booster {
  private static final int BLOCK_ROWS = 8_192;

  private final Sample sample;
  private final Workers workers;
  private final Axes axes;
  private final double[] start;
  private final double[][] scores;
  private final double[][] probabilities;
  private final SplittableRandom random;
  private final List<Bins> columns;
  private final Supplier<LeafwiseGrower> newGrower;
  private final Queue<LeafwiseGrower> idleGrowers = new ConcurrentLinkedQueue<>();
  private final List<Tree> trees = new ArrayList<>();
  private final List<double[]> gainsByTree = new ArrayList<>();

  Booster(Boosting settings, Sample sample, int[] rows, Fitting fitting) {
    this.sample = sample;
    workers = fitting.workers();
    axes = Axes.fit(sample, rows, workers);
    columns = Bins.of(sample, axes, rows, Histograms.MAX_MARKS, workers);
    start = sample.startingScores(rows);
    scores = TreeModel.startingScores(start, sample.examples().fitCount());
    probabilities = sample.hasClasses() ? new double[start.length][scores[0].length] : scores;
    random = new SplittableRandom(fitting.seed());
    Histograms histograms = new Histograms(columns, workers);
    newGrower =
        () ->
            new LeafwiseGrower(
                settings, columns, histograms, rows, new Slopes(sample, rows), workers);
  }

  int rounds() {
    return trees.size() / start.length;
  }

  /** Grows a tree for each score, and gives them. */
  List<Tree> addRound() {
    if (sample.hasClasses()) {
      workers.forEach(Math.ceilDiv(scores[0].length, BLOCK_ROWS), this::updateProbabilities);
    }
    long[] seeds = random.longs(start.length).toArray();
    double[][] gains = new double[start.length][columns.size()];
    List<Tree> added =
        workers.map(
            IntStream.range(0, start.length).boxed().toList(),
            score -> Tree.of(grow(score, seeds[score]), columns, gains[score]));
    trees.addAll(added);
    gainsByTree.addAll(List.of(gains));
    return added;
  }

  /** Forgets the later rounds. No more can be added. */
  void keepRounds(int count) {
    trees.subList(count * start.length, trees.size()).clear();
  }

  TreeModel model() {
    return new TreeModel(axes, List.copyOf(trees), start, true, sample.target());
  }

  double[] gains() {
    double[] gains = new double[columns.size()];
    for (double[] ofTree : gainsByTree.subList(0, trees.size())) {
      Arrays.setAll(gains, column -> gains[column] + ofTree[column]);
    }
    return gains;
  }

  private Node grow(int score, long seed) {
    LeafwiseGrower grower = Objects.requireNonNullElseGet(idleGrowers.poll(), newGrower);
    Node root =
        grower.grow(
            score,
            probabilities[score],
            scores[score],
            new SplittableRandom(seed),
            scores.length < workers.threads());
    idleGrowers.add(grower);
    return root;
  }

  private void updateProbabilities(int block) {
    int first = block * BLOCK_ROWS;
    int end = Math.min(scores[0].length, first + BLOCK_ROWS);
    for (int score = 0; score < scores.length; score++) {
      System.arraycopy(scores[score], first, probabilities[score], first, end - first);
    }
    Answers.toProbabilities(probabilities, first, end);
  }
}
