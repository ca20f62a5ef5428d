package dev.opflow.evaluate.explain;

import dev.opflow.api.model.Input;
import dev.opflow.api.table.Batch;
import dev.opflow.api.table.Numbers;
import dev.opflow.api.table.Shuffle;
import dev.opflow.api.table.Values;
import dev.opflow.prepare.fitting.Moments;
import java.util.Arrays;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.function.IntPredicate;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Shares out an answer among the inputs, by sampled Shapley values.
 *
 * <p>A blend takes each cell from the real row with some chance, and else from a made-up row of
 * typical values. An input's effect is the mean difference that its real cell makes to blends whose
 * chances run evenly from 0 to 1. Every row gets the same blends. Only one input changes at a time,
 * so an {@link Experiment} need not prepare the others again.
 */
final class Reasons {
  private static final int BLENDS = 32;

  /** The cells that go to the model at once. */
  private static final int CELLS_AT_ONCE = 1 << 20;

  private static final int MAX_ROWS_AT_ONCE = 8_192;

  private final Probe probe;
  private final List<Input> inputs;

  /** The made-up row of each blend. Together they are a fair sample of each input in training. */
  private final Batch madeUp;

  /** For each input, the blends that have its real cell. */
  private final List<BitSet> real;

  /** For each class, or for the number, the mean answer for the made-up rows. */
  private final double[] usual;

  Reasons(Probe probe) {
    this.probe = probe;
    this.inputs = probe.inputs();
    // Fixed, so that a model gives a row the same reasons in any flow.
    SplittableRandom random = new SplittableRandom(0);
    Map<String, Values> cells = new LinkedHashMap<>();
    inputs.forEach(input -> cells.put(input.name(), sample(input, random)));
    this.madeUp = Batch.of(BLENDS, cells);
    this.real = Stream.generate(() -> drawBlends(random)).limit(inputs.size()).toList();
    this.usual =
        Stream.of(probe.answer(madeUp))
            .mapToDouble(answers -> Moments.of(answers).mean())
            .toArray();
  }

  /**
   * For each row, each input's effect on the number, or on the predicted class's probability. They
   * add up to the row's answer less the usual one.
   */
  double[][] effects(Batch rows) {
    int size = Math.max(1, Math.min(MAX_ROWS_AT_ONCE, CELLS_AT_ONCE / inputs.size()) / BLENDS);
    double[][] effects = new double[rows.rowCount()][];
    probe
        .workers()
        .forEach(
            Math.ceilDiv(rows.rowCount(), size),
            chunk -> {
              int start = chunk * size;
              double[][] own = ofChunk(rows.slice(start, Math.min(rows.rowCount(), start + size)));
              System.arraycopy(own, 0, effects, start, own.length);
            });
    return effects;
  }

  private double[][] ofChunk(Batch rows) {
    double[][] answers = probe.answer(rows);
    int[] decided = probe.decide(answers);
    Map<String, Values> cells = new LinkedHashMap<>();
    for (int input = 0; input < inputs.size(); input++) {
      cells.put(inputs.get(input).name(), blended(rows, input, real.get(input)::get));
    }
    Experiment blends = new Experiment(probe, Batch.of(BLENDS * rows.rowCount(), cells));
    double[][] effects = new double[rows.rowCount()][inputs.size()];
    probe.workers().forEach(inputs.size(), input -> measure(input, rows, decided, blends, effects));
    for (int row = 0; row < effects.length; row++) {
      addUpTo(answers[decided[row]][row] - usual[decided[row]], effects[row]);
    }
    return effects;
  }

  /** Finds one input's effects, by giving every blend the cell that it does not have. */
  private void measure(
      int input, Batch rows, int[] decided, Experiment blends, double[][] effects) {
    BitSet hasReal = real.get(input);
    double[][] swapped =
        blends.answersWith(inputs.get(input), blended(rows, input, blend -> !hasReal.get(blend)));
    for (int row = 0; row < decided.length; row++) {
      double sum = 0;
      for (int blend = 0; blend < BLENDS; blend++) {
        int place = row * BLENDS + blend;
        double change = swapped[decided[row]][place] - blends.answers()[decided[row]][place];
        sum += hasReal.get(blend) ? -change : change;
      }
      effects[row][input] = sum / BLENDS;
    }
  }

  /**
   * An input's cells in all the blends of the first row, then in those of the second, and so on.
   */
  private Values blended(Batch rows, int input, IntPredicate takesReal) {
    String name = inputs.get(input).name();
    int[] picks = new int[rows.rowCount() * BLENDS];
    for (int blend = 0; blend < BLENDS; blend++) {
      boolean isReal = takesReal.test(blend);
      for (int row = 0; row < rows.rowCount(); row++) {
        picks[row * BLENDS + blend] = isReal ? row : rows.rowCount() + blend;
      }
    }
    return join(rows.values(name), madeUp.values(name)).take(picks);
  }

  /** What sampling leaves of the total is shared out by size, so an effect of 0 stays so. */
  private static void addUpTo(double total, double[] effects) {
    double rest = total - DoubleStream.of(effects).sum();
    double size = DoubleStream.of(effects).map(Math::abs).sum();
    if (size > 0) {
      Arrays.setAll(effects, input -> effects[input] + rest * Math.abs(effects[input]) / size);
    }
  }

  private static Values sample(Input input, SplittableRandom random) {
    return input.at(
        IntStream.of(Shuffle.ofRange(BLENDS, random))
            .mapToDouble(place -> (place + 0.5) / BLENDS)
            .toArray());
  }

  /** Blends come in pairs of opposites, which cancels much of the noise. */
  private static BitSet drawBlends(SplittableRandom random) {
    BitSet blends = new BitSet(BLENDS);
    for (int blend = 0; blend < BLENDS / 2; blend++) {
      blends.set(random.nextDouble() < (blend + 0.5) / BLENDS ? blend : BLENDS - 1 - blend);
    }
    return blends;
  }

  /** New rows may have fractions where training had integers. */
  private static Values join(Values real, Values typical) {
    return Values.concat(
        List.of(real, real.type() == typical.type() ? typical : new Numbers(typical.numbers())));
  }
}
