package dev.opflow.classic.inputs;

import dev.opflow.api.Fitting;
import dev.opflow.api.Workers;
import dev.opflow.api.model.Classes;
import dev.opflow.api.model.Signature;
import dev.opflow.api.model.Training;
import dev.opflow.api.table.Batch;
import dev.opflow.learning.encoding.Encoding;
import dev.opflow.learning.encoding.Target;
import dev.opflow.learning.encoding.TargetTransform;
import dev.opflow.learning.training.Aim;
import dev.opflow.learning.training.ClassWeights;
import dev.opflow.learning.training.Examples;
import dev.opflow.learning.training.Fold;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;

/**
 * The labelled rows of a training, in the order of {@link Examples}: real, added, validation.
 *
 * @param targets a class's index, or the transformed label in units of about its deviation
 * @param weights row weights times class weights, with a mean of 1 over the rows to fit on
 */
public record Sample(
    Signature signature,
    Classes classes,
    Cells cells,
    Examples examples,
    double[] targets,
    double[] weights) {

  /**
   * Reads all that a learner may see.
   *
   * @throws ProblemException if a row's weight or label is unusable
   */
  public static Sample of(Training training, Aim aim, Fitting fitting) {
    Examples examples = labelsOnly(training, aim, fitting.workers());
    Batch rows = Batch.concat(Examples.batchesOf(training));
    Encoding encoding = Cells.numbersFirst(Encoding.standard(training, fitting));
    String label = training.signature().label().name();
    return new Sample(
        training.signature(),
        training.classes(),
        Cells.of(encoding, rows, fitting.workers()),
        examples,
        examples.target() instanceof Target.OfNumbers numbers
            ? numbers.encode(rows.values(label).numbers(), label)
            : Cells.doubles(examples.targets()),
        Cells.doubles(examples.weights()));
  }

  /** How the label became the {@link #targets}. */
  public Target target() {
    return examples.target();
  }

  /** Whether the label is a class. */
  public boolean hasClasses() {
    return examples.hasClasses();
  }

  /** The number of scores that a model needs for a row: two classes share one. */
  public int scoreCount() {
    return classes.count() > 2 ? classes.count() : 1;
  }

  /** The real and added rows, without the validation part. */
  public Cells fitCells() {
    return cells.first(examples.fitCount());
  }

  /** The real and added rows that have a weight, in rising order. */
  public int[] fitRows() {
    return weighted(IntStream.range(0, examples.fitCount()));
  }

  /**
   * Ways to judge a fit on other rows: the validation part, or else that many shares of the real
   * rows. There is none if no rows can be spared.
   */
  public List<Fold> folds(double share, int count, Fitting fitting) {
    List<Fold> drawn = Fold.heldBack(examples, share, count, fitting.seed(), fitting.workers());
    List<Fold> usable =
        drawn.stream()
            .limit(isValidation(drawn.getFirst()) ? 1 : count)
            .filter(fold -> fold.check().length > 0)
            .toList();
    return fitting.workers().map(usable, fold -> new Fold(fitRowsOf(fold), fold.check()));
  }

  /** Whether a fold is judged on the validation part, and so fits on all training rows. */
  public boolean isValidation(Fold fold) {
    return fold.check().length > 0 && fold.check()[0] >= examples.fitCount();
  }

  /** The weighted mean of the targets of these rows, or the share of each class among them. */
  public double[] means(int[] rows) {
    double[] sums = new double[target().outputs()];
    double total = 0;
    for (int row : rows) {
      total += weights[row];
      addTarget(row, sums);
    }
    for (int output = 0; output < sums.length; output++) {
      sums[output] /= total;
    }
    return sums;
  }

  /** Adds a row's weighted target to a sum, or its weight to that of its class. */
  public void addTarget(int row, double[] sums) {
    if (hasClasses()) {
      sums[(int) targets[row]] += weights[row];
    } else {
      sums[0] += weights[row] * targets[row];
    }
  }

  /** The scores of a model that knows only the {@link #means} of these rows. */
  public double[] startingScores(int[] rows) {
    return hasClasses() ? Answers.logits(means(rows)) : means(rows);
  }

  /** Added rows are made from real ones, so they would give the held-back rows away. */
  private int[] fitRowsOf(Fold fold) {
    int end = isValidation(fold) ? examples.fitCount() : examples.realCount();
    BitSet heldBack = new BitSet();
    Arrays.stream(fold.check()).forEach(heldBack::set);
    return weighted(IntStream.range(0, end).filter(row -> !heldBack.get(row)));
  }

  private int[] weighted(IntStream rows) {
    return rows.filter(row -> weights[row] > 0).toArray();
  }

  private static Examples labelsOnly(Training training, Aim aim, Workers workers) {
    Encoding none = new Encoding(List.of());
    return switch (aim) {
      case Aim.AtClasses(ClassWeights classWeights) ->
          Examples.of(
              training,
              none,
              new Target.OfClasses(training.classes().count()),
              classWeights,
              workers);
      case Aim.AtNumbers(TargetTransform transform) ->
          Examples.of(training, none, exact(training, transform), ClassWeights.NONE, workers);
    };
  }

  /** Dividing by a power of two rounds nothing, so a leaf of equal labels gives just that label. */
  private static Target exact(Training training, TargetTransform transform) {
    Target.OfNumbers standard = Target.OfNumbers.fit(training, transform);
    double size =
        standard.deviation() > 0 ? standard.deviation() : Math.max(1, Math.abs(standard.mean()));
    return new Target.OfNumbers(transform, 0, Math.scalb(1.0, Math.getExponent(size)));
  }
}
