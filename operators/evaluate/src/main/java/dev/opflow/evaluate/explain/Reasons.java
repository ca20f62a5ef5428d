package dev.opflow.evaluate.explain;

import dev.opflow.api.model.Input;
import dev.opflow.api.table.Batch;
import dev.opflow.api.table.Numbers;
import dev.opflow.api.table.Shuffle;
import dev.opflow.api.table.Values;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.IntStream;

/**
 * Shares out an answer among the inputs, by sampled Shapley values.
 *
 * <p>A walk starts from a made-up row of typical values, and takes over the real row's cells one by
 * one. Each input is credited with what its step changed. So a row's effects add up to its answer
 * less the mean answer for the starting rows. Every row takes the same walks.
 */
final class Reasons {
  private static final int WALKS = 32;

  /** The cells that go to the model at once. */
  private static final int CELLS_AT_ONCE = 1 << 17;

  private static final int MAX_ROWS_AT_ONCE = 8_192;

  private final Probe probe;
  private final List<Input> inputs;

  /** For each input, its cell in each starting row: a fair sample of the training values. */
  private final List<Values> starts = new ArrayList<>();

  /** For each walk, the step at which each input is taken over. */
  private final int[][] turns = new int[WALKS][];

  Reasons(Probe probe) {
    this.probe = probe;
    this.inputs = probe.inputs();
    // Fixed, so that a model gives a row the same reasons in any flow.
    SplittableRandom random = new SplittableRandom(0);
    for (Input input : inputs) {
      starts.add(
          input.at(
              IntStream.of(Shuffle.ofRange(WALKS, random))
                  .mapToDouble(place -> (place + 0.5) / WALKS)
                  .toArray()));
    }
    // Each order is also walked backwards, which cancels most of its bias.
    for (int walk = 0; walk < WALKS; walk += 2) {
      turns[walk] = Shuffle.ofRange(inputs.size(), random);
      turns[walk + 1] = IntStream.of(turns[walk]).map(turn -> inputs.size() - 1 - turn).toArray();
    }
  }

  /** For each row, each input's effect on the number, or on the predicted class's probability. */
  double[][] effects(Batch rows) {
    int size =
        Math.max(
            1, Math.min(MAX_ROWS_AT_ONCE, CELLS_AT_ONCE / inputs.size()) / (inputs.size() + 1));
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
    int count = rows.rowCount();
    int[] decided = probe.decide(probe.answer(rows));
    List<Values> pools = new ArrayList<>();
    for (int input = 0; input < inputs.size(); input++) {
      pools.add(join(rows.values(inputs.get(input).name()), starts.get(input)));
    }
    List<Integer> walks = IntStream.range(0, WALKS).boxed().toList();
    double[][] effects = new double[count][inputs.size()];
    for (double[][] changes : probe.workers().map(walks, walk -> changesOn(walk, pools, decided))) {
      for (int row = 0; row < count; row++) {
        for (int input = 0; input < inputs.size(); input++) {
          effects[row][input] += changes[row][input] / WALKS;
        }
      }
    }
    return effects;
  }

  /** For each row, what each input's step on one walk changes in the answer that was decided on. */
  private double[][] changesOn(int walk, List<Values> pools, int[] decided) {
    int count = decided.length;
    double[][] answers = probe.answer(stepsOf(walk, pools, count));
    double[][] changes = new double[count][inputs.size()];
    for (int row = 0; row < count; row++) {
      double[] answer = answers[decided[row]];
      for (int input = 0; input < inputs.size(); input++) {
        int before = turns[walk][input] * count + row;
        changes[row][input] = answer[before + count] - answer[before];
      }
    }
    return changes;
  }

  /** All the rows at the start of a walk, then all after its first step, and so on. */
  private Batch stepsOf(int walk, List<Values> pools, int count) {
    int[] real = new int[(inputs.size() + 1) * count];
    Arrays.setAll(real, place -> place % count);
    int[] picks = new int[real.length];
    Map<String, Values> cells = new LinkedHashMap<>();
    for (int input = 0; input < inputs.size(); input++) {
      int takenOver = (turns[walk][input] + 1) * count;
      Arrays.fill(picks, 0, takenOver, count + walk);
      System.arraycopy(real, takenOver, picks, takenOver, picks.length - takenOver);
      cells.put(inputs.get(input).name(), pools.get(input).take(picks));
    }
    return Batch.of(picks.length, cells);
  }

  /** New rows may have fractions where training had integers. */
  private static Values join(Values real, Values typical) {
    return Values.concat(
        List.of(real, real.type() == typical.type() ? typical : new Numbers(typical.numbers())));
  }
}
