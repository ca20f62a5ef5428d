package dev.opflow.learning.training;

import dev.opflow.api.Workers;
import dev.opflow.api.table.Ordering;
import dev.opflow.api.table.Shuffle;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The rows of the examples that one network learns from, and those that judge it.
 *
 * @param fit in random order
 * @param check the validation part, or rows that were held back, or none
 */
public record Fold(int[] fit, int[] check) {
  /** With fewer rows, none can be spared. */
  private static final int MIN_ROWS_TO_HOLD_BACK = 20;

  /** A fold for each of that many networks. Where rows are held back, each holds back others. */
  public static List<Fold> of(
      Examples examples, Regimen regimen, int count, long seed, Workers workers) {
    return heldBack(examples, regimen.heldBackShare(), count, seed, workers);
  }

  /**
   * At most 64 folds that check on the validation part or, without one, each on that share of the
   * rows.
   */
  public static List<Fold> heldBack(
      Examples examples, double share, int count, long seed, Workers workers) {
    return Secrets.keep(examples, withAllAddedRows(examples, share, count, seed, workers));
  }

  /** The same, but still with the added rows that give held-back ones away. */
  static List<Fold> withAllAddedRows(
      Examples examples, double share, int count, long seed, Workers workers) {
    int[] all = Shuffle.ofRange(examples.fitCount(), new SplittableRandom(seed));
    int[] validation = examples.validationRows();
    boolean holdsBack =
        share > 0 && validation.length == 0 && examples.realCount() >= MIN_ROWS_TO_HOLD_BACK;
    if (!holdsBack) {
      return Stream.generate(() -> new Fold(all.clone(), validation)).limit(count).toList();
    }
    workers.checkCancelled();
    int[] candidates = candidatesByTarget(examples, all);
    List<Integer> offsets = IntStream.range(0, count).boxed().toList();
    return workers.map(offsets, offset -> holdBack(all, candidates, share, offset));
  }

  /** Takes rows at even distances, so that every class and range of the label gives its share. */
  private static Fold holdBack(int[] all, int[] candidates, double share, int offset) {
    boolean[] held = new boolean[all.length];
    for (int place = 0; place < candidates.length; place++) {
      double position = place + offset + 0.5;
      held[candidates[place]] = (long) (position * share) != (long) ((position + 1) * share);
    }
    return new Fold(
        Arrays.stream(all).filter(row -> !held[row]).toArray(),
        Arrays.stream(all).filter(row -> held[row]).toArray());
  }

  /** The real rows that count, sorted by target. A class's only row must stay in training. */
  private static int[] candidatesByTarget(Examples examples, int[] shuffled) {
    float[] targets = examples.targets();
    int[] real =
        Arrays.stream(shuffled)
            .filter(row -> row < examples.realCount() && examples.weights()[row] > 0)
            .toArray();
    int[] classSizes = new int[examples.target().outputs()];
    IntUnaryOperator classOf = row -> examples.hasClasses() ? (int) targets[row] : 0;
    Arrays.stream(real).forEach(row -> classSizes[classOf.applyAsInt(row)]++);
    int[] spare =
        Arrays.stream(real).filter(row -> classSizes[classOf.applyAsInt(row)] > 1).toArray();
    int[] order = Ordering.rising(Arrays.stream(spare).mapToDouble(row -> targets[row]).toArray());
    return Arrays.stream(order).map(place -> spare[place]).toArray();
  }
}
